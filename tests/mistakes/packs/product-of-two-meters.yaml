# Must say: no straight line
meters:
  wind: {rate: 1, per: 1s}
  swell: {rate: 2, per: 1s}
formulas:
  danger: world.wind * world.swell
rules:
  fog:
    whenever: danger > 50
    do: world.foggy = true
