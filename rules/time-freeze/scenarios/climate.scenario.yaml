name: Temperature, snow, leaf colour and daylight follow the date shown
about: With seasons of two days, each day is an eighth of the year.
params: {days_per_season: 2, calendar_speed_when_frozen: 50%}
players: [ana]
steps:
  - ana.join()
  - world.season = fall
  - world.day = 2
  - expect world.temperature == 7.5 and world.daylight_hours == 12
  - expect world.snow_depth == 0 and world.leaf_colour == red
  - ana.sleep()
  - expect world.temperature == 7.5 and world.daylight_hours == 12 and world.leaf_colour == red
  - ana.sleep()
  - expect world.season == winter and world.leaf_colour == bare and world.snow_depth == 0
  - expect world.temperature == -1.25 and world.unslowed_temperature == -10
  - expect world.daylight_hours == 10 and world.unslowed_daylight_hours == 8
  - ana.sleep()
  - ana.sleep()
  - expect world.temperature == -10 and world.snow_depth == 42
