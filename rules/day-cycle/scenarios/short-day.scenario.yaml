name: A day that ends at 2 AM skips to the morning, and time is not pushed past its end
params: {day_starts: 8:00 AM, day_ends: 2:00 AM}
players: [ana]
steps:
  - ana.join()
  - wait until world.mornings == 1
  - expect now == 18m and world.time == 8:00 AM and world.game_minutes == 24 * 60
  - pass_time(11 * 60)
  - expect world.time == 7:00 PM and last(log.phase_began).phase == dusk
  - pass_time(1000)
  - expect world.mornings == 2 and world.time == 8:00 AM and world.game_minutes == 2 * 24 * 60
