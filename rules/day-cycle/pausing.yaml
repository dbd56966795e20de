about: Pausing, which stops the clock for everyone.

state:
  world:
    paused: {type: switch, about: A pause outlasts whoever asked for it.}

guards:
  not_while_paused:
    about: While paused, players can come, go and ask, but not act.
    without: [ask, pausing]
    that: not world.paused
    else: The game is paused.

commands:
  pause:
    about: Stop the clock for everyone.
    tags: [pausing]
    chat: /pause
    requires:
      running: {that: not world.paused, else: The game is already paused.}
    do:
      stop: world.paused = true
      announce: emit paused(player)

  resume:
    about: End a pause, whoever began it.
    tags: [pausing]
    chat: /resume
    requires:
      stopped: {that: world.paused, else: The game is not paused.}
    do:
      start: world.paused = false
      announce: emit resumed(player)

events:
  paused:
    fields: {player: player}
    message: "{player} paused the game."
  resumed:
    fields: {player: player}
    message: "{player} resumed the game."
