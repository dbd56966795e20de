# Must say: needs a unit
steps:
  - wait 7
