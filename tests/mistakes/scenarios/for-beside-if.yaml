# Must say: inside the other's `do`
steps:
  - for: i in 1..3
    if: i > 1
    do: [wait 1s]
