name: In the cavern an hour takes 54 s, a day 18 min, a week 2 h 06, a season 8 h 24 and a year 33 h 36
players: [ana]
steps:
  - ana.join()
  - ana.move(deep_cavern)
  - wait until world.time == 7:00 AM
  - expect now == 54s
  - wait until world.overnight
  - ana.confirm_summary()
  - ana.move(deep_cavern)
  - expect world.day == 2 and now == 18m
  - for: day in 2..7
    do:
      - wait until world.overnight
      - ana.confirm_summary()
      - ana.move(deep_cavern)
  - expect world.day == 8 and now == 2h6m
  - for: day in 8..28
    do:
      - wait until world.overnight
      - ana.confirm_summary()
      - ana.move(deep_cavern)
  - expect world.season == summer and world.day == 1 and now == 8h24m
  - for: day in 29..112
    do:
      - wait until world.overnight
      - ana.confirm_summary()
      - ana.move(deep_cavern)
  - expect world.year == 2 and world.day == 1 and now == 33h36m
