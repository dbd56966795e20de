name: On classic, the night keeps the speed at which it began, and a spectator does not hold up the summary
packs: [classic, time-freeze]
players: [ana, bo]
steps:
  - ana.join()
  - ana.sleep()
  - bo.join()
  - expect world.overnight and not world.slowed
  - ana.confirm_summary()
  - expect world.mornings == 1 and world.day == 1 and world.date_progress == 1/4
  - bo.set_game_mode(spectator)
  - for: night in 1..3
    do:
      - ana.sleep()
      - ana.confirm_summary()
  - expect world.day == 2 and world.days_behind == 3
  # Food from another pack has the usual shelf life.
  - ana.place_container("pantry", chest)
  - ana.give(goat_milk, 1)
  - ana.store("pantry", goat_milk, 1)
  - ana.look_at_food("pantry", goat_milk)
  - expect last(log.looked_at_food).hours_left == 7 * 24
