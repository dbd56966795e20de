name: Crops out of season die when the date moves, and planting them is allowed
players: [ana]
steps:
  - ana.join()
  - ana.give(melon_seeds, 2)
  - ana.give(parsnip_seeds, 1)
  - ana.give(ancient_fruit_seeds, 1)
  - ana.plant("early", melon)
  - ana.sleep()
  - expect "early" not in crops
  - world.day = 28
  - ana.plant("timely", melon)
  - ana.plant("late", parsnip)
  - ana.plant("hardy", ancient_fruit)
  - ana.sleep()
  - expect "late" not in crops and "timely" in crops and "hardy" in crops
