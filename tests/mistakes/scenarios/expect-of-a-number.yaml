# Must say: true or false
steps:
  - expect toll
