name: All draw on one wallet, until the admin splits it
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.earn(101)
  - expect bo.money == 601
  - refuse bo.spend(602)
  - refuse ana.send_money(bo, 1)
  - refuse ana.merge_wallets()
  - refuse bo.split_wallets()
  - ana.split_wallets()
  - expect ana.money == 301 and bo.money == 300
  - refuse ana.split_wallets()
  - bo.spend(300)
  - ana.merge_wallets()
  - expect ana.money == 301 and bo.money == 301
