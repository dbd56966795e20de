name: Only the admin splits or merges wallets, it happens after the night's payout, and odd coins are lost
players: [ana, bo, cy]
steps:
  - ana.join()
  - bo.join()
  - cy.join()
  - cy.leave()
  - refuse bo.split_wallets()
  - ana.split_wallets()
  - refuse ana.split_wallets()
  - bo.give(parsnip, 3)
  - bo.ship(parsnip, 3)
  - expect not world.separate_wallets and ana.money == 500
  - ana.sleep()
  - bo.sleep()
  - ana.confirm_summary()
  - bo.confirm_summary()

  # 500g and 105g make 605g, of which 2g do not divide by three.
  - expect world.separate_wallets and all(p.money == 201 for p in players)

  - refuse bo.merge_wallets()
  - ana.merge_wallets()
  - refuse ana.merge_wallets()
  - bo.give(parsnip, 1)
  - bo.ship(parsnip, 1)
  - expect world.separate_wallets
  - ana.sleep()
  - bo.sleep()
  - ana.confirm_summary()
  - bo.confirm_summary()
  - expect not world.separate_wallets and cy.money == 603 + 35
