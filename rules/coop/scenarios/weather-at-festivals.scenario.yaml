name: Every festival is scheduled on its date, and is sunny
players: [ana]
steps:
  - ana.join()
  - for: i in 1..8
    do:
      - world.season = [spring, spring, summer, summer, fall, fall, winter, winter][i]
      - world.day = [13, 24, 11, 28, 16, 27, 8, 25][i] - 1
      - ana.sleep()
      - expect world.festival == festivals[i] and world.weather == sun
