name: The time of day and the moon keep full speed under a frozen date
params: {calendar_speed_when_frozen: 0}
players: [ana]
steps:
  - ana.join()
  - wait 42s
  - expect world.time == 7:00 AM and world.moon == new_moon
  - for: night in 1..4
    do:
      - ana.sleep()
  - expect world.day == 1 and world.moon == full_moon
  - expect world.machine_minutes == 4 * 1600 and world.unslowed_minutes == 4 * 24 * 60
