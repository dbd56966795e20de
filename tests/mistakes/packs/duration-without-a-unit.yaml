# Must say: needs a unit
change:
  params:
    tide_length: 7
