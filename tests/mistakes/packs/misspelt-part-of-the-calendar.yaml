# Must say: Did you mean `hour`?
rules:
  fog: {whenever: real.hours == 5, do: world.foggy = true}
