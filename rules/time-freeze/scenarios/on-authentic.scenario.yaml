name: On authentic, the hours that a festival skips count toward the date at the speed then in force
packs: [authentic, time-freeze]
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - world.day = 12
  - for: player in players
    do:
      - player.sleep()
  - for: player in players
    do:
      - player.confirm_summary()
  - expect world.day == 13 and world.festival == egg_festival
  # 3 hours together, 13 skipped alone and 4 slept together, of 20.
  - wait until world.time == 9:00 AM
  - ana.move(town)
  - bo.leave()
  - ana.end_main_event()
  - expect world.time == 10:00 PM
  - bo.join()
  - ana.move(home)
  - for: player in players
    do:
      - player.sleep()
  - for: player in players
    do:
      - player.confirm_summary()
  - expect world.date_progress == (3 + 13/4 + 4) / 20
  - expect world.day == 13 and world.festival == none and world.days_behind == 1
