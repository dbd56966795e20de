# Must say: `extends:`
format: 1
name: broken
change:
  params:
    toll: 5
