# Must say: needs a unit
clocks:
  bells: {every: 30}
