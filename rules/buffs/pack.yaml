format: 1
name: buffs
about: A building block. Timed effects from a table, which stack, refresh or extend.

params:
  buffs_run_offline: {value: false, about: Whether buffs go on running out while their player is away.}

tables:
  buff_repeats:
    about: What a buff does when it is given again, before it has worn off.
    each: buff_repeat
    rows: [refresh, extend, stack]

  buffs:
    about: The rows are examples. No rule here names one, so a game can replace them all.
    each: buff
    columns:
      lasts: {type: duration, min: 1ms}
      again:
        type: buff_repeat
        default: refresh
        about: "`refresh` starts the time afresh, `extend` adds to it, and `stack` refreshes and adds a stack."
      max_stacks: {type: whole or none, default: none, min: 1, about: The most stacks that `stack` builds up.}
      max_time: {type: duration or none, default: none, min: 1ms, about: The most time that `extend` builds up.}
    rows:
      haste: {lasts: 30s, again: refresh}
      shield: {lasts: 1m, again: extend, max_time: 3m}
      poison: {lasts: 10s, again: stack, max_stacks: 3}

state:
  player:
    buffs: {type: map of buff to whole, about: The stacks of each buff that they are under.}
    buff_ends_at: {type: map of buff to whole, seen_by: game, about: "When each ends, by their buff clock."}
    next_buff_ends_at: {type: whole or none, seen_by: game}

formulas:
  buff_time_left:
    about: How long a buff has still to run, or 0s.
    args: {player: player, buff: buff}
    is: max(player.buff_ends_at[buff] - player.buff_clock, 0) * 1ms

clocks:
  buff_clock:
    about: Milliseconds for which a player's buffs have run. Add a reason to `stops_if` to make them wait.
    for: player in players
    every: 1ms
    stops_if:
      away: not player.online and not buffs_run_offline
    seen_by: game

timers:
  buff_runs_out: {for: player in players, at: next_buff_ends_at, clock: buff_clock, fires: buff_due}

procedures:
  give_buff:
    about: Put a player under a buff, or give it again as its row says.
    args: {player: player, buff: buff}
    let:
      stacks: if buff.again == stack then player.buffs[buff] + 1 else 1
      time: if buff.again == extend then buff_time_left(player, buff) + buff.lasts else buff.lasts
    do:
      stack: player.buffs[buff] = min(stacks, buff.max_stacks otherwise stacks)
      time_it: player.buff_ends_at[buff] = player.buff_clock + ceil(min(time, buff.max_time otherwise time) / 1ms)
      set_timer: set_buff_timer(player)
      announce: emit buff_given(player, buff)

  end_buff:
    about: End a buff with all its stacks, if the player is under it.
    args: {player: player, buff: buff}
    if: buff in player.buffs
    do:
      lift: player.buffs[buff] = 0
      forget: player.buff_ends_at[buff] = 0
      set_timer: set_buff_timer(player)
      announce: emit buff_ended(player, buff)

  set_buff_timer:
    args: {player: player}
    do: player.next_buff_ends_at = min(player.buff_ends_at[b] for b in player.buffs) otherwise none

commands:
  give_buff:
    about: The game puts the player under a buff.
    by: game
    args: {buff: buff}
    do:
      give: give_buff(player, buff)

  end_buff:
    about: The game ends a buff early.
    by: game
    args: {buff: buff}
    requires:
      under_it: {that: buff in player.buffs, else: "You are not under {buff}."}
    do:
      end: end_buff(player, buff)

events:
  buff_given:
    fields:
      player: player
      buff: buff
      stacks: {is: "player.buffs[buff]"}
      time_left: {is: "buff_time_left(player, buff)"}
    message: "{player} gained {buff}{if stacks > 1 then ' x{stacks}' else ''} for {time_left}."
    seen_by: player
  buff_ended:
    fields: {player: player, buff: buff}
    message: "{player} lost {buff}."
    seen_by: player
  buff_due: {fields: {player: player}, seen_by: game, quiet: true}

rules:
  wear_off_buffs:
    when: buff_due
    do:
      end:
        for: buff in player.buffs
        if: buff_time_left(player, buff) == 0s
        do: end_buff(player, buff)
      set_timer: set_buff_timer(player)

checks:
  only_stacks_have_max_stacks:
    for: buff in buffs
    that: buff.max_stacks == none or buff.again == stack
    else: "{buff} has `max_stacks`, which does nothing without `again: stack`."
  only_extending_has_max_time:
    for: buff in buffs
    that: buff.max_time == none or buff.again == extend
    else: "{buff} has `max_time`, which is meant for `again: extend`."

invariants:
  no_buff_outstays:
    for: player in players
    that: all(player.buff_ends_at[b] >= player.buff_clock for b in player.buffs)
