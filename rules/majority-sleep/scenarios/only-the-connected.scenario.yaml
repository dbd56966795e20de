name: Only connected players count, so someone who leaves can end the day
players: [ana, bo, cy]
steps:
  - ana.join()
  - bo.join()
  - cy.join()
  - ana.sleep()
  - expect world.day == 1
  - cy.leave()
  - expect world.day == 2
  - ana.leave()
  - bo.leave()
  - wait 1h
  - expect world.day == 2
