# Must say: timer
rules:
  fog:
    whenever: now > 5m
    do: world.foggy = true
