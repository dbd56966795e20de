# Must say: cannot merge
ownership:
  whereabouts: {of: [player.place], shared: world.foggy, split: copy, merge: sum}
