name: The weekday, the season and the death of crops follow the date shown, and welcome_back counts mornings
players: [ana, bo]
steps:
  - bo.join()
  - bo.leave()
  - ana.join()
  - world.day = 28
  - ana.give(cauliflower_seeds, 1)
  - ana.plant("a1", cauliflower)
  - for: night in 1..3
    do:
      - expect days_to_tomorrow == 0
      - ana.sleep()
  - expect days_to_tomorrow == 1
  - expect world.season == spring and world.day == 28 and world.weekday == sun and "a1" in crops
  - ana.sleep()
  - expect world.season == summer and world.day == 1 and world.weekday == mon and "a1" not in crops
  - bo.join()
  - expect last(log.welcome_back).days == 4
