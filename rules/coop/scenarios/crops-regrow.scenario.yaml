name: A blueberry gives three berries, and again after four watered nights
players: [ana]
steps:
  - ana.join()
  - world.season = summer
  - ana.give(blueberry_seeds, 1)
  - ana.plant("bush", blueberry)
  - crops["bush"].stage = 13
  - ana.harvest("bush")
  - for: night in 1..4
    do:
      - expect not crops["bush"].ripe
      - ana.water("bush")
      - ana.sleep()
  - ana.harvest("bush")
  - expect ana.inventory[blueberry] == 6
