# Must say: at least 0%
params:
  discount: {value: -5%, min: 0%, max: 100%}
