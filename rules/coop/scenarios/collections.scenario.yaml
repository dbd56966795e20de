name: The collection, the museum and the bundles are filled together
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.give(quartz, 2)
  - bo.give(quartz, 2)
  - ana.ship(quartz, 1)
  - bo.ship(quartz, 1)
  - expect ana.collection == [quartz] and bo.collection == [quartz]

  - refuse ana.donate(wood)
  - refuse ana.donate(fossil)
  - ana.donate(quartz)
  - refuse bo.donate(quartz)
  - expect bo.museum == [quartz] and ana.inventory[quartz] == 0

  - ana.give(copper_bar, 2)
  - ana.give(iron_bar, 1)
  - refuse ana.complete_bundle(blacksmith)
  - ana.give(gold_bar, 1)
  - ana.complete_bundle(blacksmith)
  - refuse bo.complete_bundle(blacksmith)
  - expect bo.bundles == [blacksmith] and ana.inventory[copper_bar] == 1 and ana.inventory[gold_bar] == 0
