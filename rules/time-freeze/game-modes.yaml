about: Players in an ignored game mode do not count, run the clock, hold up the night or pass out.

params:
  ignored_game_modes:
    value: [creative, spectator]
    type: list of game_mode
    aliases: [IgnoredGameModes]
    about: Players in these modes are not counted, and the day goes on as if they were away.

tables:
  game_modes:
    each: game_mode
    rows: [survival, guest, creative, spectator]

state:
  player:
    game_mode: {type: game_mode, start: survival}

formulas:
  is_ignored:
    args: {player: player}
    is: freeze_applies and player.game_mode in ignored_game_modes

commands:
  set_game_mode:
    about: The game puts the player into a mode.
    by: game
    args: {mode: game_mode}
    do:
      switch: player.game_mode = mode

change:
  formulas:
    present:
      is: p for p in inherited if not is_ignored(p)
