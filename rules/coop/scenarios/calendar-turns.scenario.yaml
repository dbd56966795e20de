name: A season has 28 days, and the year turns after winter
players: [ana]
steps:
  - ana.join()
  - world.day = 27
  - ana.sleep()
  - expect world.season == spring and world.day == 28 and world.weekday == sun
  - ana.sleep()
  - expect world.season == summer and world.day == 1 and world.weekday == mon and world.year == 1
  - world.season = winter
  - world.day = 28
  - ana.sleep()
  - expect world.season == spring and world.day == 1 and world.weekday == mon and world.year == 2
