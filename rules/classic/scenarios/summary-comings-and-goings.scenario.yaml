name: Someone who leaves or joins during the summary is neither waited for nor fined
players: [ana, bo, cy]
steps:
  - ana.join()
  - bo.join()
  - bo.move(town)
  - bo.leave()
  - wait 14m
  - bo.join()
  - cy.join()
  - refuse cy.confirm_summary()
  - ana.confirm_summary()
  - expect world.day == 2 and count(log.passed_out) == 1 and ana.money == 500
  - expect bo.energy == 270 and cy.energy == 270 and bo.place == home

  - ana.sleep()
  - bo.sleep()
  - cy.sleep()
  - bo.leave()
  - bo.join()
  - ana.confirm_summary()
  - expect world.day == 2
  - cy.leave()
  - expect world.day == 3
