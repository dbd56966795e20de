name: Rest is full until midnight, then falls in a straight line, rounded down
players: [ana, bo, cy, di]
steps:
  - ana.join()
  - bo.join()
  - cy.join()
  - di.join()
  - ana.exert(300)
  - ana.hurt(150)
  - expect ana.energy == -30 and ana.health == 0
  - cy.max_energy = 304
  - ana.sleep()
  - di.sleep()
  - wait until world.time == 12:10 AM
  - bo.sleep()
  - wait until world.time == 12:30 AM
  # Getting up forgets the earlier bedtime.
  - di.get_up()
  - cy.sleep()
  - wait until world.time == 1:50 AM
  - di.sleep()
  - expect ana.energy == 270 and ana.health == 100
  - expect bo.energy == 258 and bo.health == 95
  - expect cy.energy == 266 and cy.health == 87
  - expect di.energy == 146 and di.health == 54
  - expect count(log.passed_out) == 0
