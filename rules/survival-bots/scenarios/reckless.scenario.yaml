name: A reckless camper eats at the last moment, and the raiders find it without a fire
params: {raid_chance: 100%}
players: [ana]
bots: {ana: reckless}
steps:
  # It walks for 10s and then runs, at 8 hunger a minute.
  - wait 10m10s
  - expect ana.running and ana.hunger == 100 - 4 / 6 - 8 * 59 / 6 and ana.stamina == 100
  - wait until world.phase == night
  - expect (e.cause for e in log.died) == ["wounds"]
  # Back after 30s with full warmth, it loses 20 a minute, and is below 30 after 3m30s more.
  - wait 4m
  - expect ana.warmth == 30 and world.fire == 0
  - wait 10s
  - expect world.fire > 0
