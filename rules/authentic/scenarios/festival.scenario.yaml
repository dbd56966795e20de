name: A festival stops the clock from the first arrival, then the clock jumps and machines get the skipped minutes
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - world.day = 12
  - ana.sleep()
  - bo.sleep()
  - ana.confirm_summary()
  - bo.confirm_summary()
  - wait until world.time == 10:00 AM
  - bo.give(iridium_ore, 5)
  - bo.place_machine("east", furnace)
  - bo.load("east", iridium_bar)
  - let before = world.machine_minutes
  - wait 3s
  - ana.move(town)
  - wait 5m
  - expect world.time == 10:00 AM and world.main_event and not world.paused
  - bo.move(town)
  - refuse bo.start_main_event()
  - bo.end_main_event()
  - expect world.time == 10:00 PM and world.machine_minutes == before + 12 * 60
  - expect machines["east"].ready
  - let ended = now
  - wait until world.time == 10:10 PM
  - expect now - ended == 7s
