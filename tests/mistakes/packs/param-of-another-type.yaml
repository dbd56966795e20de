# Must say: whole number
change:
  params:
    toll: true
