name: One switch gives each player a wallet
params: {separate_wallets: true, starting_money: 50, currency: " shells"}
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - pay(ana, 30)
  - charge(bo, 10)
  - expect ana.money == 80 and bo.money == 40
  - refuse ana.send_money(ana, 5)
  - refuse ana.send_money(bo, 81)
  - ana.send_money(bo, 80)
  - expect ana.money == 0 and bo.money == 120
