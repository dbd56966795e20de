name: Half of the players end the day, rounded up, and those still up are not fined
players: [ana, bo, cy, di]
steps:
  - ana.join()
  - bo.join()
  - cy.join()
  - cy.move(town)
  - wait until world.time == 1:00 AM
  - ana.sleep()
  - expect world.day == 1
  - bo.sleep()
  - expect world.day == 2
  - expect count(log.passed_out) == 0 and cy.money == 500
  # Their bedtime is the moment at which the day ended: three quarters of 270 at 1:00 AM.
  - expect cy.place == home and cy.energy == 202
  - di.join()
  - ana.sleep()
  - expect world.day == 2
  - di.sleep()
  - expect world.day == 3
