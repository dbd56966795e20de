# Must say: Python
formulas:
  escape: __import__("os")
