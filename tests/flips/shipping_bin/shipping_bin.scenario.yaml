name: With a bin each, only the shipper can take a shipment back
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.give(melon, 2)
  - ana.ship(melon, 1)
  - ana.ship(melon, 1)
  - refuse bo.take_back(first(shipments))
  - ana.take_back(first(shipments))
  - ana.sleep()
  - bo.sleep()
  - expect ana.inventory[melon] == 1 and bo.money == 750
