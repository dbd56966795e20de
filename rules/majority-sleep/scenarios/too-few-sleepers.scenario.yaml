name: With too few asleep at 2:00 AM, the others pass out and pay as ever
players: [ana, bo, cy]
steps:
  - ana.join()
  - bo.join()
  - cy.join()
  - ana.sleep()
  - wait 14m
  - expect count(log.passed_out) == 2 and ana.money == 500 - 50 - 45
