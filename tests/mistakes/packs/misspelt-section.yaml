# Must say: Did you mean `params`?
parms:
  fee: 5
