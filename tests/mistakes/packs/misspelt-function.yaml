# Must say: Did you mean `floor`?
formulas:
  half_toll: flor(toll / 2)
