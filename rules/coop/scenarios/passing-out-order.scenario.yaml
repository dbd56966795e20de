name: Fees are taken one after another in order of first joining, and before the payout
params: {pass_out_share: 70%, pass_out_cap: 100}
players: [ana, bo, cy]
steps:
  - cy.join()
  - ana.join()
  - bo.join()
  - cy.leave()
  - cy.join()
  - ana.money = 190
  - ana.give(melon, 1)
  - ana.ship(melon, 1)
  - wait 14m
  - expect [e.player for e in log.passed_out] == [cy, ana, bo]
  - expect [e.fee for e in log.passed_out] == [100, 63, 18]
  - expect ana.money == 9 + 250
