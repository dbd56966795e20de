# Must say: 1000
params:
  fine: {value: 1,000}
