name: Tiles, objects and buildings belong to the whole farm
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.till("a1")
  - refuse bo.till("a1")
  - bo.flatten("a1")
  - expect count(tiles) == 0

  - refuse ana.place_object("gate", torch)
  - ana.give(torch, 2)
  - ana.place_object("gate", torch)
  - refuse ana.place_object("gate", torch)
  - bo.pick_up("gate")
  - expect ana.inventory[torch] == 1 and bo.inventory[torch] == 1 and count(objects) == 0

  - refuse ana.build("north", well)
  - ana.build("north", silo)
  - refuse bo.build("north", silo)
  - expect bo.money == 400 and buildings["north"].type == silo
  - bo.demolish("north")
  - expect count(buildings) == 0
