name: A festival ends when the last player leaves, and the clock still jumps
players: [ana]
steps:
  - ana.join()
  - world.day = 12
  - ana.sleep()
  - ana.confirm_summary()
  - wait until world.time == 2:00 PM
  - ana.move(town)
  - ana.leave()
  - expect not world.main_event and world.time == 10:00 PM and world.day == 13
