name: A crop grows a stage for each watered night, and is harvested when ripe
players: [ana, bo]
steps:
  - ana.join()
  - refuse ana.plant("plot", parsnip)
  - ana.give(parsnip_seeds, 2)
  - ana.plant("plot", parsnip)
  - refuse ana.plant("plot", parsnip)
  - refuse ana.water("other")
  - expect ana.inventory[parsnip_seeds] == 1 and crops["plot"].stage == 0
  - ana.sleep()
  - expect crops["plot"].stage == 0
  - for: night in 1..4
    do:
      - refuse ana.harvest("plot")
      - ana.water("plot")
      - ana.sleep()
      - expect crops["plot"].stage == night
      - expect crops["plot"].watered == (world.weather in [rain, storm])
  - ana.water("plot")
  - ana.sleep()
  - expect crops["plot"].ripe and crops["plot"].stage == 4
  - bo.join()
  - bo.harvest("plot")
  - expect bo.inventory[parsnip] == 1 and "plot" not in crops and bo.energy == 270
  - expect bo.experience[farming] == 8 and ana.experience[farming] == 0
