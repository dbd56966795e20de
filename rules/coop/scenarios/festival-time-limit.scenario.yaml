name: A main event ends by itself after 10 real minutes
players: [ana]
steps:
  - ana.join()
  - world.day = 12
  - ana.sleep()
  - ana.move(town)
  - wait until world.time == 9:00 AM
  - ana.start_main_event()
  - wait 9m59.999s
  - expect world.main_event
  - wait 0.001s
  - expect not world.main_event and world.time == 9:00 AM
  - wait 7s
  - expect world.time == 9:10 AM
