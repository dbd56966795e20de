name: A winter's day gives no warmth, and its dusk is three times as cold
params: {first_season: winter}
players: [ana]
steps:
  - ana.join()
  - wait until world.phase == dusk
  - wait 2m
  - expect ana.warmth == 70
