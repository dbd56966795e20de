name: In a day from 8:00 AM to 6:00 AM, the small hours come after midnight
params: {day_starts: 8:00 AM, day_ends: 6:00 AM}
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - wait 42s * 19
  - expect world.day == 1 and world.time == 3:00 AM and world.time > 11:00 PM
  - ana.sleep()
  - wait 42s * 3
  - expect world.day == 2 and world.time == 8:00 AM
  - expect ana.energy == 202 and bo.energy == 135
  - expect world.machine_minutes == 22 * 60 + 200
