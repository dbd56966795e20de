# Must say: at most 100
change:
  params:
    toll: 101
