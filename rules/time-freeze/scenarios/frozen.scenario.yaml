name: At speed 0 the date stands still, and with enough players it goes on from there with no jump
params: {CalendarSpeedWhenFrozen: 0}
players: [ana, bo]
steps:
  - ana.join()
  - for: night in 1..5
    do:
      - ana.sleep()
  - expect world.day == 1 and world.days_behind == 5
  - bo.join()
  - ana.sleep()
  - bo.sleep()
  - expect world.day == 2 and world.days_behind == 5
