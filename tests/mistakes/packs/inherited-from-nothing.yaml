# Must say: replaces nothing
formulas:
  more: inherited + 1
