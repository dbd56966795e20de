name: When the date jumps to another season, a roll that does not suit it is made again
players: [ana]
steps:
  - ana.join()
  - world.rolled_weather = rain
  - world.season = winter
  - ana.sleep()
  - ana.confirm_summary()
  - expect world.weather in [sun, snow]
