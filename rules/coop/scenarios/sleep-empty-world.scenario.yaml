name: An empty world never ends its day, and someone who joins is waited for
players: [ana, bo, cy]
steps:
  - ana.join()
  - bo.join()
  - ana.sleep()
  - ana.leave()
  - bo.leave()
  - wait 24h
  - expect world.day == 1
  - ana.join()
  - bo.join()
  - ana.sleep()
  - cy.join()
  - bo.sleep()
  - expect world.day == 1
  - cy.leave()
  - expect world.day == 2 and count(log.day_started) == 1
