# Must say: Python
formulas:
  escape: world.__class__
