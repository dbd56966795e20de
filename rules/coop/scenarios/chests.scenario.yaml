name: What one player stores, another can take
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.place_container("box", chest)
  - refuse bo.place_container("box", chest)
  - ana.give(wood, 5)
  - refuse ana.store("box", wood, 6)
  - refuse bo.store("box", wood, 1)
  - ana.store("box", wood, 5)
  - bo.look_in("box")
  - refuse bo.take("box", wood, 6)
  - refuse bo.take("box", wood, -1)
  - bo.take("box", wood, 2)
  - expect ana.inventory[wood] == 0 and bo.inventory[wood] == 2 and containers["box"].contents[wood] == 3
