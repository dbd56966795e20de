name: Each minute counts at the speed then in force, and fractions carry
players: [ana, bo]
steps:
  # Half a day together and half a day alone: 1/2 + 1/8.
  - ana.join()
  - bo.join()
  - wait until world.time == 4:00 PM
  - bo.leave()
  - wait until world.mornings == 1
  - expect world.day == 1 and world.date_progress == 5/8 and world.days_behind == 1
  # Half a day alone and half together: 5/8 more. The date waits for dawn.
  - ana.move(home)
  - wait until world.time == 4:00 PM
  - bo.join()
  - wait until world.time == 1:50 AM
  - expect world.day == 1
  - wait 7s
  - expect world.day == 2 and world.date_progress == 1/4 and world.days_behind == 1
