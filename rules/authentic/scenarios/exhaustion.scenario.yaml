name: An exhausted player starts from half plus one, loses more for lateness, and keeps nothing that they ate
players: [ana]
steps:
  - ana.join()
  - ana.exert(270)
  - ana.energy = 250
  - ana.sleep()
  - ana.confirm_summary()
  - expect ana.energy == 136

  - ana.exert(136)
  - wait until world.time == 12:30 AM
  - ana.sleep()
  - ana.confirm_summary()
  - expect ana.energy == 136 - 135 * 30 / 200

  - ana.exert(200)
  - wait 14m
  - ana.confirm_summary()
  - expect ana.energy == 1 and not ana.exhausted
