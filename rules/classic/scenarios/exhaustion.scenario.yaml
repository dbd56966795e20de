name: Energy at or below zero exhausts a player, who wakes with half even after a meal and an early night
players: [ana, bo, cy]
steps:
  - ana.join()
  - bo.join()
  - cy.join()
  - ana.exert(269)
  - expect not ana.exhausted
  - ana.exert(1)
  - bo.exert(280)
  - cy.exert(270)
  - expect ana.exhausted and bo.exhausted and cy.exhausted
  - ana.give(melon, 1)
  - ana.eat(melon)
  - expect ana.energy == 110 and ana.exhausted
  - ana.sleep()
  - cy.leave()

  # Passing out as well does not halve it twice.
  - wait 14m
  - ana.confirm_summary()
  - bo.confirm_summary()
  - expect ana.energy == 135 and ana.health == 100 and not ana.exhausted
  - expect bo.energy == 135 and not bo.exhausted

  # Someone who was away overnight comes back rested.
  - cy.join()
  - expect cy.energy == 270 and not cy.exhausted
