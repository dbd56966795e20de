name: With a wallet each, players start with 500g, pay their own way and cannot merge
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.spend(100)
  - expect ana.money == 400 and bo.money == 500
  - bo.send_money(ana, 50)
  - expect ana.money == 450 and bo.money == 450
  - refuse ana.split_wallets()
  - refuse ana.merge_wallets()
