name: Collections are per player, while the museum stays shared
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.give(quartz, 2)
  - ana.ship(quartz, 1)
  - ana.donate(quartz)
  - expect ana.collection == [quartz] and count(bo.collection) == 0
  - expect bo.museum == [quartz]
