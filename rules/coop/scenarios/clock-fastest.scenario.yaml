name: At the shortest minute and the smallest step, a day takes 1.2 seconds
params: {minute_length: 0.001s, tick_minutes: 1}
players: [ana]
steps:
  - ana.join()
  - wait 0.001s
  - expect world.time == 6:01 AM
  - wait 1.198s
  - expect world.day == 1 and world.time == 1:59 AM
  - wait 0.001s
  - expect world.day == 2 and world.machine_minutes == 1600
  # One minute past midnight costs 1/240 of the maximum.
  - wait 1.081s
  - ana.sleep()
  - expect ana.energy == 268 and ana.health == 99
