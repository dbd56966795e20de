# Must say: longer than zero
clocks:
  bells: {every: 0s}
