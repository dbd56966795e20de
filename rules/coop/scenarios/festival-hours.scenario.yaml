name: A main event can start at the last entry but no later, and each festival has its own
players: [ana]
steps:
  - ana.join()
  - world.day = 12
  - ana.sleep()
  - ana.move(town)
  - wait until world.time == 2:00 PM
  - ana.start_main_event()
  - ana.end_main_event()
  - ana.move(home)
  - ana.sleep()
  - expect world.festival == none

  - world.day = 23
  - ana.sleep()
  - ana.move(forest)
  - wait until world.time == 2:10 PM
  - refuse ana.start_main_event()
  - ana.move(home)

  - world.season = summer
  - world.day = 27
  - ana.sleep()
  - ana.move(beach)
  - wait until world.time == 12:00 AM
  - ana.start_main_event()
  - expect last(log.main_event_started).festival == moonlight_jellies
