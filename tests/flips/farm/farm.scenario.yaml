name: With a farm each, only the owner works a tile, crop, object, machine or building
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.give(parsnip_seeds, 1)
  - ana.give(torch, 1)
  - bo.give(milk, 1)
  - ana.till("a1")
  - ana.plant("plot", parsnip)
  - ana.place_object("gate", torch)
  - ana.place_machine("press", cheese_press)
  - ana.build("north", silo)
  - crops["plot"].stage = 4
  - refuse bo.flatten("a1")
  - refuse bo.water("plot")
  - refuse bo.harvest("plot")
  - refuse bo.pick_up("gate")
  - refuse bo.load("press", cheese)
  - refuse bo.demolish("north")
  - ana.harvest("plot")
  - expect ana.inventory[parsnip] == 1
