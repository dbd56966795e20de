name: A morning that repeats a date brings neither its festival nor its letters again
about: Putting `days_passed` one ahead holds the date for a night, as a pack that slows the date does.
players: [ana]
steps:
  - ana.join()
  - world.day = 11
  - ana.sleep()
  - world.days_passed += 1
  - ana.sleep()
  - expect world.day == 12 and count(log.letter_arrived) == 1
  - ana.sleep()
  - world.days_passed += 1
  - ana.sleep()
  - expect world.day == 13 and world.festival == none and count(log.festival_today) == 1
