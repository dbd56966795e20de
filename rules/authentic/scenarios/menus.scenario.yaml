name: A lone player's menu stops the clock, and does not once someone joins
players: [ana, bo]
steps:
  - ana.join()
  - ana.open_menu()
  - wait 1m
  - expect world.time == 6:00 AM and stopped(world.day_clock) == ["menu open"]
  - bo.join()
  - bo.open_menu()
  - wait 42s
  - expect world.time == 7:00 AM
  - bo.leave()
  - wait 1m
  - expect world.time == 7:00 AM
