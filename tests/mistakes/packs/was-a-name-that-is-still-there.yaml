# Must say: still defined
params:
  fee: {value: 3, was: toll}
