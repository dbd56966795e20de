# Must say: never closed
formulas:
  capped: min(toll, 5
