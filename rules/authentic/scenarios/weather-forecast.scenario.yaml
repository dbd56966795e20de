name: The forecast comes true on rolled days, on a festival and into a new season
players: [ana]
steps:
  - ana.join()
  - world.season = fall
  - world.day = 21
  - ana.sleep()
  - ana.confirm_summary()
  - for: night in 1..9
    do:
      - let promised = world.forecast
      - ana.sleep()
      - ana.confirm_summary()
      - expect world.weather == promised
  - expect world.season == winter and world.day == 3
  - expect count(unique(e.weather for e in log.weather_reported)) >= 3
