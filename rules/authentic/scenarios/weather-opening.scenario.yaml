name: Year 1 opens sun, sun, rain, sun, sun, and the forecast says so a day ahead
players: [ana]
steps:
  - ana.join()
  - expect world.weather == sun
  - for: weather in [weathers["sun"], rain, sun, sun]
    do:
      - ana.forecast()
      - expect last(log.forecast_shown).weather == weather
      - ana.sleep()
      - ana.confirm_summary()
      - expect world.weather == weather
  - expect weather_fixed_for(3, spring, 2) == none
