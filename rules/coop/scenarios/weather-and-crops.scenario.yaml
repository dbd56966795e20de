name: Rain and storms water the crops, and other weather leaves them dry
players: [ana]
steps:
  - ana.join()
  - world.season = fall
  - ana.give(corn_seeds, 1)
  - ana.plant("plot", corn)
  - for: night in 1..8
    do:
      - ana.sleep()
      - expect world.weather in [sun, wind, rain, storm]
      - expect crops["plot"].watered == (world.weather in [rain, storm])
  - expect crops["plot"].stage > 0
