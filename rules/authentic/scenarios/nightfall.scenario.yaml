name: Winter's night falls at 5:00 PM
players: [ana]
steps:
  - ana.join()
  - world.season = winter
  - wait until world.lamps_on
  - expect world.time == 5:00 PM and world.nightfall == 5:00 PM
