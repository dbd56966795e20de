name: A careful camper's first week
about: It expects no figures, so that it can be swept and tuned.
players: [ana]
bots: {ana: careful}
starts_at: 2026-03-02 08:00
snapshot: measures
measures:
  hunger: floor(ana.hunger) at each day_started
  deaths: count(log.died)
  spoiled: count(log.spoiled)
steps:
  - wait until world.mornings == 7
