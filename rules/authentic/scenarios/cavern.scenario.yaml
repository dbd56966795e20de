name: The cavern is slow only for a player who is alone in the world
players: [ana, bo]
steps:
  - ana.join()
  - ana.move(deep_cavern)
  - wait until world.time == 7:00 AM
  - expect now == 54s
  - bo.join()
  - bo.move(deep_cavern)
  - wait until world.time == 8:00 AM
  - expect now == 54s + 42s
  - bo.leave()
  - wait until world.time == 9:00 AM
  - expect now == 54s + 42s + 54s
