about: Going to bed, and the two ways in which a day ends.

state:
  player:
    asleep: {type: switch, about: They have confirmed sleep in a bed.}
    bedtime: {type: time or none, about: When their day ended.}

formulas:
  awaited:
    about: Those whom the night is waiting for.
    is: p for p in present if not p.asleep
  enough_asleep:
    is: all(p.asleep for p in present)
  day_can_end:
    about: An empty or paused world never ends its day.
    is: not world.paused and not world.overnight and count(present) > 0

guards:
  not_while_asleep:
    about: A sleeper can only get up, pause, resume and ask.
    without: [ask, pausing, in_bed]
    that: not player.asleep
    else: You are asleep. Get up first.

commands:
  sleep:
    about: Confirm sleep in a bed.
    chat: /sleep
    requires:
      at_home: {that: player.place == home, else: Your bed is at home.}
    do:
      sleep: player.asleep = true
      announce: emit wants_to_sleep(player)

  get_up:
    about: Withdraw from sleep.
    tags: [in_bed]
    chat: /get up
    requires:
      in_bed: {that: player.asleep, else: You are not in bed.}
    do:
      wake: player.asleep = false
      forget: player.bedtime = none
      announce: emit got_up(player)

events:
  wants_to_sleep:
    fields:
      player: player
      waiting_for: {is: p for p in awaited if not enough_asleep}
    message: "{player} went to bed.{if count(waiting_for) > 0 then ' Waiting for {waiting_for}.' else ''}"
  got_up:
    fields: {player: player}
    message: "{player} got up again."
  day_over:
    about: The clock reached the end of the day.
    quiet: true
  lights_out:
    about: The day ends now, whatever the reason. Emit this to end it.
    quiet: true

rules:
  note_bedtime:
    for: player in players
    whenever: player.asleep
    do:
      note: player.bedtime = world.time
      close_menu: player.in_menu = false

  leaving_withdraws_sleep:
    when: left
    do:
      wake: player.asleep = false

  everyone_sleeps:
    whenever: day_can_end and enough_asleep
    do:
      end: emit lights_out()

  day_runs_out:
    whenever: world.time >= day_ends and day_can_end
    do:
      too_late: emit day_over()
      end: emit lights_out()

  end_the_day:
    when: lights_out
    do:
      stop: world.overnight = true
      still_up:
        for: player in awaited
        do: player.bedtime = world.time
      night: emit night()

invariants:
  no_offline_sleeper:
    about: Someone who has left has no say in the night.
    for: player in players
    that: player.online or not player.asleep
