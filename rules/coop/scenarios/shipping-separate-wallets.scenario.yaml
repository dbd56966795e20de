name: With separate wallets the shipper is paid, online or not, and the first player for goods with no owner
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - bo.give(melon, 1)
  - bo.give(parsnip, 1)
  - bo.ship(melon, 1)
  - bo.ship(parsnip, 1)
  - last(shipments).owner = none
  - ana.split_wallets()
  - bo.leave()
  - ana.sleep()
  - expect bo.money == 250 + 250 and ana.money == 250 + 35
