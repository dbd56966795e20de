name: A split includes offline players, odd coins go in order of first joining, and a newcomer gets 500g
players: [ana, bo, cy, di]
steps:
  - cy.join()
  - ana.join()
  - bo.join()
  - cy.leave()
  - ana.money = 1001
  - refuse bo.merge_wallets()
  - bo.split_wallets()
  - expect world.separate_wallets and cy.money == 334 and ana.money == 334 and bo.money == 333
  - refuse ana.split_wallets()
  - di.join()
  - expect di.money == 500 and ana.money == 334
  - di.merge_wallets()
  - expect not world.separate_wallets and all(p.money == 1501 for p in players)
  - ana.spend(1499)
  - refuse ana.spend(3)
  - ana.split_wallets()
  - expect [p.money for p in players] == [1, 1, 0, 0]
