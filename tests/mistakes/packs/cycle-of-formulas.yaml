# Must say: circle
formulas:
  ebb: flow + 1
  flow: ebb - 1
