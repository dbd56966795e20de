about: Players who have not moved or acted for a while do not count. They still run the clock and hold up the night.

params:
  afk_minutes:
    value: 15
    type: number
    min: 0
    aliases: [AfkMinutes]
    about: Real minutes without moving or acting after which a player is not counted. 0 is off.

state:
  player:
    afk: {type: switch, about: They have not moved or acted for `afk_minutes`.}

formulas:
  is_idle:
    args: {player: player}
    is: player.afk and afk_minutes > 0

clocks:
  idle_spells:
    about: Gains one when a player has done nothing for `afk_minutes`.
    for: player in players
    every: max(afk_minutes * 1m, 1ms)
    stops_if:
      switched_off: afk_minutes == 0
      away: not player.online
      already_idle: player.afk
    fires: went_idle
    seen_by: game

events:
  went_idle:
    fields: {player: player}
    message: "{player} has been idle for {afk_minutes} minutes, and is not counted."
    seen_by: player

rules:
  stop_counting:
    when: went_idle
    do:
      mark: player.afk = true

  notice_activity:
    about: Joining, working and changing mode are acting. Asking is not, and nor is what the game does to a player.
    when: commanded
    if: ask not in command.tags and (command.by != "game" or command in [exert, set_game_mode])
    do:
      count_again:
        if: player.afk
        do: player.afk = false
      start_over: restart player.idle_spells
