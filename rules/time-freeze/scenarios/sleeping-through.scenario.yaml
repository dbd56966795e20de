name: Minutes slept through count at the speed when the night begins
players: [ana, bo]
steps:
  # A day alone is worth 1/4, however much of it is slept.
  - ana.join()
  - wait until world.time == 11:00 AM
  - ana.sleep()
  - expect world.date_progress == 1/4
  # A quarter of a day alone, and the rest slept together: 1/16 + 3/4.
  - wait until world.time == 11:00 AM
  - bo.join()
  - ana.sleep()
  - bo.sleep()
  - expect world.day == 2 and world.date_progress == 1/4 + 1/16 + 3/4 - 1
  # The night begins because bo leaves, so it is a slow one: 1/4 + 3/16.
  - wait until world.time == 11:00 AM
  - ana.sleep()
  - bo.leave()
  - expect world.day == 2 and world.date_progress == 1/16 + 1/4 + 3/16
