name: The unslowed date can still be read, and an admin sees it beside the date shown
params: {calendar_speed_when_frozen: 0}
players: [ana, bo]
steps:
  - ana.join()
  - world.season = winter
  - world.day = 27
  - ana.sleep()
  - expect world.unslowed_day == 28 and world.unslowed_season == winter and world.unslowed_year == 1
  - ana.sleep()
  - expect world.unslowed_day == 1 and world.unslowed_season == spring and world.unslowed_year == 2
  - expect world.weekday == sat and world.unslowed_weekday == mon
  - ana.timefreeze_debug()
  - expect last(log.freeze_debugged).shown == "winter 27, year 1, 2 °C, 9.7 hours of daylight"
  - expect last(log.freeze_debugged).unslowed == "spring 1, year 2, 4 °C, 10 hours of daylight"
