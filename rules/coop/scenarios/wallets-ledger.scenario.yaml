name: Transfers reach offline players, and the ledger keeps the latest of them
params: {ledger_size: 2}
players: [ana, bo, cy]
steps:
  - ana.join()
  - bo.join()
  - ana.split_wallets()
  - bo.leave()
  - refuse ana.send_money(ana, 1)
  - refuse ana.send_money(bo, 0)
  - refuse ana.send_money(cy, 1)
  - ana.send_money(bo, 10)
  - ana.send_money(bo, 40)
  - ana.send_money(bo, 200)
  - expect ana.money == 0 and bo.money == 500
  - expect [entry.amount for entry in world.ledger] == [40, 200]
