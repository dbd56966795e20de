# What the engine itself knows. Every pack stands on this, and may change its messages and add to its commands.

state:
  player:
    online: {type: switch, about: Whether they are connected.}
    admin: {type: switch, about: The first player to join a world is its admin.}

events:
  started:
    about: A new world was made.
    quiet: true
  joined:
    about: A player connected.
    fields: {player: player, first_time: switch}
    message: "{player} joined."
  left:
    about: A player disconnected.
    fields: {player: player}
    message: "{player} left."
  commanded:
    about: A command was accepted.
    fields: {player: player, command: command}
    seen_by: game
    quiet: true

commands:
  join:
    about: Connect to the world.
    requires:
      away: {that: not player.online, else: You are already connected.}
    do:
      become_admin:
        if: first_time and count(players) == 1
        do: player.admin = true
      announce: emit joined(player, first_time)
  leave:
    about: Disconnect from the world.
    do:
      announce: emit left(player)
