# Must say: `when:`
rules:
  fog:
    do: world.foggy = true
