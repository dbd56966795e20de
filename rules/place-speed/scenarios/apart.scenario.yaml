name: When players are apart the fastest place applies, and those offline do not count
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - bo.move(town)
  - wait until world.time == 6:10 AM
  - expect now == 7s
  - bo.move(deep_cavern)
  - wait until world.time == 6:20 AM
  - expect now == 7s + 9s
  - ana.move(farm)
  - wait until world.time == 6:30 AM
  - expect now == 16s + 7s
  - ana.move(home)
  - bo.leave()
  - wait until world.time == 6:40 AM
  - expect now == 23s + 14s
  - ana.leave()
  - wait 1h
  - expect world.time == 6:40 AM
