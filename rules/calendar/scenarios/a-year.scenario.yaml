name: The date moves each morning, through the seasons and into a new year
params: {days_per_season: 2}
players: [ana]
steps:
  - ana.join()
  - expect world.day == 1 and world.season == spring and world.weekday == mon and world.occasions == [new_year]
  - wait 24m
  - expect world.day == 2 and world.weekday == tue and world.occasions == []
  - ana.sleep()
  - expect world.day == 1 and world.season == summer and world.day_number == 3
  - for: night in 1..6
    do:
      - ana.sleep()
  - expect world.year == 2 and world.season == spring and world.day == 1 and world.weekday == tue
  - expect (e.season for e in log.season_began) == [summer, fall, winter, spring]
  - expect count(log.year_began) == 1 and count(log.occasion_today) == 2
