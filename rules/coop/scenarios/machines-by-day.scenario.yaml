name: A machine takes its input, gets 10 minutes a step, and is emptied by anyone
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.place_machine("east", furnace)
  - refuse bo.place_machine("east", keg)
  - refuse ana.collect("east")
  - ana.give(copper_ore, 4)
  - refuse ana.load("east", copper_bar)
  - ana.give(copper_ore, 6)
  - ana.give(wheat, 1)
  - refuse ana.load("east", beer)
  - refuse ana.load("west", copper_bar)
  - ana.load("east", copper_bar)
  - expect ana.inventory[copper_ore] == 5 and machines["east"].minutes_left == 30
  - refuse ana.load("east", copper_bar)
  - wait 14s
  - expect machines["east"].minutes_left == 10 and not machines["east"].ready
  - refuse bo.collect("east")
  - wait 7s
  - expect machines["east"].minutes_left == 0 and machines["east"].ready
  - refuse ana.load("east", copper_bar)
  - bo.collect("east")
  - expect bo.inventory[copper_bar] == 1 and not machines["east"].ready
  - expect ana.energy == 270 and bo.energy == 270
