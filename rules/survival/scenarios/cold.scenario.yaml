name: With no fire a camper freezes in the night, and a log holds the cold off for three hours
params: {raid_chance: 0%, walking_hunger: 0}
players: [ana]
steps:
  - ana.join()
  - wait until world.phase == night
  - expect ana.warmth == 85
  - refuse ana.sleep()
  - wait 1m
  - ana.chop()
  - wait until world.fire == 0
  - expect world.time == 1:00 AM and ana.warmth == 95
  - wait until ana.dead
  - expect now == 23m45s and last(log.died).cause == "cold"
