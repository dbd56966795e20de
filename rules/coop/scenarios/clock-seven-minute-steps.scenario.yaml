name: With steps of 7 minutes the day still ends at 2:00 AM and gives machines 1,600 minutes
params: {tick_minutes: 7}
players: [ana]
steps:
  - ana.join()
  - wait 4.9s
  - expect world.time == 6:07 AM and world.machine_minutes == 7
  # 171 steps are 1,197 minutes, so the last one has only 3.
  - wait 4.9s * 170
  - expect world.time == 1:57 AM
  - wait 4.9s
  - expect world.day == 2 and world.time == 6:00 AM
  - expect ana.energy == 135 and world.machine_minutes == 1600
