# Must say: No clock shows
params:
  closes: 13:00 PM
