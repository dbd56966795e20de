name: Night falls at 8:00 PM in spring and summer, 7:00 PM in fall and 6:00 PM in winter, after a gradual dusk
players: [ana]
steps:
  - ana.join()
  - ana.move(farm)
  - expect world.nightfall == 8:00 PM
  - world.season = summer
  - expect world.nightfall == 8:00 PM
  - world.season = fall
  - expect world.nightfall == 7:00 PM
  - world.season = winter
  - expect world.nightfall == 6:00 PM
  - wait until world.time == 4:00 PM
  - expect ana.darkness == 0
  - wait until world.time == 5:00 PM
  - expect ana.darkness == 50% and not world.lamps_on
  - wait until world.lamps_on
  - expect world.time == 6:00 PM and ana.darkness == 100%
