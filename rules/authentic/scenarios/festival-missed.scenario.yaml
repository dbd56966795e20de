name: Arriving after the last entry stops nothing
players: [ana]
steps:
  - ana.join()
  - world.day = 12
  - ana.sleep()
  - ana.confirm_summary()
  - wait until world.time == 2:10 PM
  - ana.move(town)
  - wait 7s
  - expect world.time == 2:20 PM and not world.main_event_held
