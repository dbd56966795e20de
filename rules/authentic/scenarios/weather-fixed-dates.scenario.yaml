name: Each season opens sunny, summer 13 and 26 are storms, and winter 15 to 17 are sunny
players: [ana]
steps:
  - ana.join()
  - for: season in seasons
    do:
      - world.day = 28
      - world.rolled_weather = if season == winter then snow else rain
      - expect world.forecast == sun
      - ana.sleep()
      - ana.confirm_summary()
      - expect world.day == 1 and world.weather == sun
  - world.season = summer
  - for: eve in [12, 25]
    do:
      - world.day = eve
      - world.rolled_weather = sun
      - expect world.forecast == storm
      - ana.sleep()
      - ana.confirm_summary()
      - expect world.weather == storm
  - world.season = winter
  - world.day = 14
  - for: night in 1..3
    do:
      - world.rolled_weather = snow
      - expect world.forecast == sun
      - ana.sleep()
      - ana.confirm_summary()
      - expect world.weather == sun
