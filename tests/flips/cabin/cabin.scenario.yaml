name: With one cabin, anyone can upgrade it
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.upgrade_cabin(bo)
  - bo.upgrade_cabin(bo)
  - expect ana.cabin_level == 2 and bo.cabin_level == 2
