name: A step takes 14 seconds, 18 in the cavern, and a day 28 minutes
players: [ana]
steps:
  - ana.join()
  - wait 13.999s
  - expect world.time == 6:00 AM
  - wait 0.001s
  - expect world.time == 6:10 AM
  - wait until world.day == 2
  - expect now == 28m
  - ana.move(deep_cavern)
  - wait until world.time == 6:10 AM
  - expect now == 28m18s
