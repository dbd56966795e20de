# Must say: `do
steps:
  - for: i in 1..3
