# Must say: floor
meters:
  yeast: {start: 1, rate: world.yeast / 10, per: 1m}
