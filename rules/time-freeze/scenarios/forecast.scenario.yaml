name: On authentic, the forecast holds on mornings that repeat the date
packs: [authentic, time-freeze]
players: [ana]
steps:
  - ana.join()
  - for: night in 1..9
    do:
      - let promised = world.forecast
      - ana.sleep()
      - ana.confirm_summary()
      - expect world.weather == promised
  - expect world.day == 3 and world.weather == rain
