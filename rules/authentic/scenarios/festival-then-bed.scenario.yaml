name: Going to bed during a festival ends it with no jump, and the day still gives machines 1,600 minutes
players: [ana]
steps:
  - ana.join()
  - world.day = 12
  - ana.sleep()
  - ana.confirm_summary()
  - wait until world.time == 9:00 AM
  - ana.move(town)
  - ana.move(home)
  - ana.sleep()
  - expect not world.main_event and world.time == 9:00 AM
  - ana.confirm_summary()
  - expect world.day == 14 and world.time == 6:00 AM and world.machine_minutes == 2 * 1600
