name: A pause and a main event each stop the clock, and neither lifts the other
players: [ana]
steps:
  - ana.join()
  - world.day = 12
  - ana.sleep()
  - ana.move(town)
  - wait until world.time == 9:00 AM
  - ana.start_main_event()
  - ana.pause()
  - ana.status()
  - expect count(last(log.status_shown).stopped_by) == 2
  - refuse ana.end_main_event()
  - ana.resume()
  - wait 1m
  - expect world.main_event and world.time == 9:00 AM
  - ana.pause()
  - wait 1h
  - expect not world.main_event and world.paused and world.time == 9:00 AM
  - ana.resume()
  - wait 7s
  - expect world.time == 9:10 AM
