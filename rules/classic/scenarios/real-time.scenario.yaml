name: An hour takes 42 s, a day 14 min, a week 1 h 38, a season 6 h 32 and a year 26 h 08
players: [ana]
steps:
  - ana.join()
  - wait until world.time == 7:00 AM
  - expect now == 42s
  - wait until world.overnight
  - ana.confirm_summary()
  - expect world.day == 2 and now == 14m
  - for: day in 2..7
    do:
      - wait until world.overnight
      - ana.confirm_summary()
  - expect world.day == 8 and now == 1h38m
  - for: day in 8..28
    do:
      - wait until world.overnight
      - ana.confirm_summary()
  - expect world.season == summer and world.day == 1 and now == 6h32m
  - for: day in 29..112
    do:
      - wait until world.overnight
      - ana.confirm_summary()
  - expect world.year == 2 and world.day == 1 and now == 26h8m
