# Must say: curve
formulas:
  reach: sqrt(toll)
