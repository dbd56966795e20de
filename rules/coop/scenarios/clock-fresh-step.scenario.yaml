name: A step keeps its progress while the world is empty, but each morning starts a fresh one
players: [ana]
steps:
  - ana.join()
  - wait 5s
  - ana.leave()
  - wait 1h
  - ana.join()
  - wait 2s
  - expect world.time == 6:10 AM
  - wait 5s
  - ana.sleep()
  - wait 6.999s
  - expect world.day == 2 and world.time == 6:00 AM
  - wait 0.001s
  - expect world.time == 6:10 AM
