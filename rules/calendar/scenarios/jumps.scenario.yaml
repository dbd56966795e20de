name: A jump skips the occasions on its way, and the date never goes back
params: {first_season: winter}
steps:
  - expect world.season == winter and world.year == 1 and count(log.occasion_today) == 0
  - move_date(30)
  - expect world.year == 2 and world.season == spring and world.day == 3 and count(log.occasion_today) == 0
  - move_date(-5)
  - expect world.day == 3
  - move_date(110)
  - expect world.year == 3 and world.day == 1 and last(log.occasion_today).occasion == new_year
