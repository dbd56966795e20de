# Must say: indented like
params:
    fee: 5
  fine: 6
