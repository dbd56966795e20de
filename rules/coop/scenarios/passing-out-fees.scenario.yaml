name: Passing out costs a tenth of the wallet, rounded down and at most 1,000g, even at home
players: [ana, bo, cy, di]
steps:
  - ana.join()
  - bo.join()
  - cy.join()
  - di.join()
  - ana.split_wallets()
  - ana.money = 25000
  - bo.money = 999
  - cy.money = 9
  - di.money = 5000
  - ana.move(mines)
  - bo.max_energy = 271
  - di.sleep()
  - wait 14m
  - expect ana.money == 24000 and bo.money == 900 and cy.money == 9 and di.money == 5000
  - expect [e.fee for e in log.passed_out] == [1000, 99, 0]
  - expect ana.place == home and ana.energy == 135 and ana.health == 50
  - expect bo.energy == 135 and di.energy == 270
