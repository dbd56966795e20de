name: A careful camper stocks up, lights the fire at dusk and sleeps at nightfall
params: {raid_chance: 100%}
players: [ana]
bots: {ana: careful}
steps:
  - wait 30s
  - expect count(rations) == 2 and ana.stamina < 70
  # It joined after 10s, and hunger falls by 4 a minute, so it is hungry enough just after ten minutes more.
  - wait 10m10s - now
  - expect ana.hunger == 60
  - wait 10s
  - expect ana.hunger > 60
  - wait until world.mornings == 1
  - expect now == 10s + 15m and count(log.raided) == 1 and count(log.died) == 0
