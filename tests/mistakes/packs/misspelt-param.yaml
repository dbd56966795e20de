# Must say: Did you mean `toll`?
formulas:
  double_toll: tol * 2
