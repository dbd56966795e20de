# Must say: circle
params:
  high: low
  low: high
