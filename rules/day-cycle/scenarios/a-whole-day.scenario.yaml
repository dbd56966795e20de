name: A day goes through its phases and round to the next morning in 24 minutes
players: [ana]
steps:
  - ana.join()
  - expect world.time == 6:00 AM and world.phase == day
  - wait 11m59s
  - expect world.time == 5:50 PM and world.phase == day
  - wait 1s
  - expect world.phase == dusk
  - wait until world.phase == night
  - expect world.time == 9:00 PM
  - ana.status()
  - wait until world.mornings == 1
  - expect now == 24m and world.time == 6:00 AM and world.game_minutes == 24 * 60
  - expect (e.phase for e in log.phase_began) == [day, dusk, night, day]
