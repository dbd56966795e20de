name: Only its owner upgrades a cabin, and it costs nothing
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - refuse ana.upgrade_cabin(bo)
  - for: i in 1..3
    do:
      - bo.upgrade_cabin(bo)
  - refuse bo.upgrade_cabin(bo)
  - expect bo.cabin_level == 3 and ana.cabin_level == 0 and bo.money == 500
