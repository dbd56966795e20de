# Must say: not a unit
params:
  watch: 4 hours
