name: A main event is started at the festival's place in its hours, stops the clock, and happens once
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - refuse ana.start_main_event()
  - world.day = 12
  - ana.sleep()
  - bo.sleep()
  - expect world.festival == egg_festival
  - ana.move(town)
  - wait until world.time == 8:50 AM
  - refuse ana.start_main_event()
  - wait 7s
  - refuse bo.start_main_event()
  - refuse ana.end_main_event()
  - ana.start_main_event()
  - wait 5m
  - expect world.time == 9:00 AM and not world.paused and world.machine_minutes == 1600 + 180
  - refuse ana.resume()
  - bo.move(town)
  - bo.end_main_event()
  - refuse ana.start_main_event()
  - wait 7s
  - expect world.time == 9:10 AM
  # The limit of 10 minutes went with the event.
  - wait 6m
  - expect count(log.main_event_ended) == 1
