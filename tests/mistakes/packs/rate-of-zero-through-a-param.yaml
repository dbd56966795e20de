# Must say: longer than zero
params:
  bell_gap: 0s
clocks:
  bells: {every: bell_gap}
