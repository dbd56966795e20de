# Must say: already
formulas:
  toll: 20
