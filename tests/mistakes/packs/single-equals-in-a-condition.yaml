# Must say: `==`
formulas:
  is_free: toll = 0
