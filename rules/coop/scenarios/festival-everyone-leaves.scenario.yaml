name: A main event ends when the last player leaves
players: [ana, bo]
steps:
  - ana.join()
  - world.day = 12
  - ana.sleep()
  - bo.join()
  - ana.move(town)
  - wait until world.time == 9:00 AM
  - ana.start_main_event()
  - ana.leave()
  - expect world.main_event
  - bo.leave()
  - expect not world.main_event
  - ana.join()
  - refuse ana.start_main_event()
  - wait 7s
  - expect world.time == 9:10 AM
