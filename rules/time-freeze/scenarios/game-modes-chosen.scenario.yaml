name: Which modes are ignored is a param
params: {IgnoredGameModes: [Guest]}
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - bo.set_game_mode(creative)
  - expect world.players_counted == 2
  - bo.set_game_mode(guest)
  - expect world.players_counted == 1
