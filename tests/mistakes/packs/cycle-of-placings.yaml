# Must say: circle
rules:
  hen: {before: egg, do: world.foggy = true}
  egg: {before: hen, do: world.foggy = false}
