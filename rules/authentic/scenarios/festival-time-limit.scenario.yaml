name: A festival begins at its opening for a player who came early, and ends by itself after 10 minutes
players: [ana]
steps:
  - ana.join()
  - world.season = summer
  - world.day = 27
  - ana.sleep()
  - ana.confirm_summary()
  - ana.move(beach)
  - wait until world.main_event
  - expect world.time == 10:00 PM
  - wait 9m59s
  - expect world.time == 10:00 PM
  - wait 1s

  # Midnight is still within its hours, and it does not begin again.
  - expect world.time == 12:00 AM and not world.main_event
  - wait 7s
  - expect world.time == 12:10 AM
