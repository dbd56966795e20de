name: Off a dedicated server nothing is slowed, protected or ignored
params: {dedicated_server: false}
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - bo.place_container("pantry", chest)
  - bo.leave()
  - expect not world.slowed and not containers["pantry"].protected
  - ana.look_in("pantry")
  - 'expect last(log.looked_in).protection == "It is not protected: this is not a dedicated server."'
  - ana.set_game_mode(creative)
  - wait 7s
  - expect world.time == 6:10 AM
  - ana.sleep()
  - expect world.day == 2 and world.days_behind == 0
  - ana.timefreeze()
  - expect last(log.freeze_reported).protection == "Food protection is off."
  - expect count(log.time_slowed) == 0
