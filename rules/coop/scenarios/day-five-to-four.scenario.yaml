name: A day from 5:00 AM to 4:00 AM stretches the clock, the rest curve and the machines' day
params: {day_starts: 5:00 AM, day_ends: 4:00 AM}
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - expect world.time == 5:00 AM
  - wait until world.time == 2:00 AM
  - expect count(log.passed_out) == 0
  - ana.sleep()
  - wait 42s * 2
  - expect world.day == 2 and world.time == 5:00 AM
  - expect ana.energy == 202 and bo.energy == 135
  - expect world.machine_minutes == 23 * 60 + 100
