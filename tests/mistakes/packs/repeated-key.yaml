# Must say: twice
params:
  fee: 5
  fee: 6
