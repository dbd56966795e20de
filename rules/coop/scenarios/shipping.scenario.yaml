name: The bin is sold overnight, and until then anyone can take a shipment back
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.give(parsnip, 3)
  - bo.give(melon, 2)
  - refuse ana.ship(parsnip, 4)
  - refuse ana.ship(parsnip, 0)
  - ana.ship(parsnip, 1)
  - bo.take_back(first(shipments))
  - ana.ship(parsnip, 2)
  - bo.ship(melon, 2)
  - expect ana.money == 500 and ana.inventory[parsnip] == 0 and bo.inventory[parsnip] == 1
  - ana.sleep()
  - bo.sleep()
  - expect ana.money == 500 + 70 + 500 and count(shipments) == 0
  - ana.sleep()
  - bo.sleep()
  - expect ana.money == 1070
