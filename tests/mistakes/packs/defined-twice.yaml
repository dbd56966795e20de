# Must say: `change:`
params:
  toll: 20
