name: A main event does not outlast its day
players: [ana]
steps:
  - ana.join()
  - world.day = 12
  - ana.sleep()
  - ana.move(town)
  - wait until world.time == 9:00 AM
  - ana.start_main_event()
  - ana.move(home)
  - ana.sleep()
  - wait 7s
  - expect world.day == 14 and world.time == 6:10 AM and not world.main_event
