name: With chests per player, only the owner stores, takes or looks
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.give(wood, 2)
  - bo.give(stone, 1)
  - ana.place_container("box", chest)
  - ana.store("box", wood, 2)
  - refuse bo.take("box", wood, 1)
  - refuse bo.store("box", stone, 1)
  - refuse bo.look_in("box")
  - ana.take("box", wood, 1)
  - expect containers["box"].contents[wood] == 1
