name: A day takes 14 minutes, and one player alone moves it on for all
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - bo.leave()
  - wait 13m59.999s
  - expect world.day == 1 and world.time == 1:50 AM
  - wait 0.001s
  - expect world.day == 2 and world.time == 6:00 AM and count(log.day_started) == 1
  - bo.join()
  - expect world.day == 2
