# Must say: cannot be flipped
ownership:
  weather: {of: [world.foggy], shared: false}
