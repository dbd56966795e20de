name: A player in an ignored mode does not count, run the clock, hold up the night or pass out
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - bo.set_game_mode(creative)
  - expect world.slowed and world.players_counted == 1
  - ana.sleep()
  - expect world.mornings == 1
  - bo.set_game_mode(spectator)
  - wait until world.mornings == 2
  - expect count(log.passed_out) == 1 and last(log.passed_out).player == ana
  - ana.leave()
  - wait 1h
  - expect world.time == 6:00 AM and world.mornings == 2
  - bo.timefreeze()
  - expect count(last(log.freeze_reported).counted_players) == 0
  - bo.set_game_mode(guest)
  - wait 7s
  - expect world.time == 6:10 AM and world.players_counted == 1
