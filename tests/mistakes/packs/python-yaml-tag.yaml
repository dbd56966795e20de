# Must say: `!`
params:
  escape: !!python/name:math.pi
