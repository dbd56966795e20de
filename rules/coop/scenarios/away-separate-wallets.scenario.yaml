name: The summary counts only payouts into the wallet that the player uses
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - bo.give(melon, 1)
  - bo.ship(melon, 1)
  - bo.leave()
  - ana.earn(10)
  - ana.split_wallets()
  - ana.earn(1000)
  - ana.send_money(bo, 7)
  - ana.sleep()
  - bo.join()
  - expect last(log.welcome_back).money_earned == 10 + 250
  - expect bo.money == 255 + 7 + 250
