name: Unless exhausted, a player never wakes with less than they had, even after passing out
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.exert(70)
  - bo.max_energy = 271
  - bo.exert(200)
  - wait 14m
  - ana.confirm_summary()
  - bo.confirm_summary()
  - expect ana.energy == 200

  # Half of an odd maximum is rounded down before it is taken.
  - expect bo.energy == 271 - 135
