name: With collections per player, each ships, donates and completes bundles for themselves
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - for: p in players
    do:
      - p.give(quartz, 2)
      - p.donate(quartz)
      - for: bar in bundles["blacksmith"].needs
        do:
          - p.give(bar, 1)
      - p.complete_bundle(blacksmith)
  - ana.ship(quartz, 1)
  - expect ana.collection == [quartz] and count(bo.collection) == 0
