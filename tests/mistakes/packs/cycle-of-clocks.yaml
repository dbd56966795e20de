# Must say: circle
clocks:
  sun: {follows: moon}
  moon: {follows: sun}
