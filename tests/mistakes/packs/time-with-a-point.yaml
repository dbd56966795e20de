# Must say: 6:00 AM
params:
  closes: 9.30 PM
