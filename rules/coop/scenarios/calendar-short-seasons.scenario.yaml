name: Weekdays run on from Monday to Sunday, however short the seasons are
params: {days_per_season: 2}
players: [ana]
steps:
  - ana.join()
  - for: i in 1..8
    do:
      - expect world.weekday == [mon, tue, wed, thu, fri, sat, sun, mon][i]
      - expect world.season == [spring, spring, summer, summer, fall, fall, winter, winter][i]
      - ana.sleep()
  - expect world.year == 2 and world.season == spring and world.day == 1 and world.weekday == tue
