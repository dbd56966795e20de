about: Going to bed, which is a vote to end the day.

params:
  sleep_share: {value: 100%, min: 0%, max: 100%, about: Share of the connected players who end the day by sleeping.}

state:
  player:
    asleep: {type: switch, about: "They are in bed, waiting for the morning."}

formulas:
  sleepers_missing:
    about: How many more have to go to bed. It always takes at least one sleeper.
    is: max(ceil(count(present) * sleep_share), 1) - count(p for p in present if p.asleep)
  enough_asleep: sleepers_missing <= 0

guards:
  not_while_asleep:
    about: A sleeper can only get up, pause, resume and ask.
    without: [ask, pausing, in_bed]
    that: not player.asleep
    else: You are asleep. Get up first.

commands:
  sleep:
    about: Go to bed, and so vote to end the day.
    chat: /sleep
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
      announce: emit got_up(player)

events:
  wants_to_sleep:
    fields: {player: player}
    message: "{player} went to bed.{if enough_asleep then '' else ' It takes {sleepers_missing} more to end the day.'}"
  got_up:
    fields: {player: player}
    message: "{player} got up again."

rules:
  everyone_sleeps:
    whenever: enough_asleep and not world.paused
    do:
      end: end_the_day()

  leaving_withdraws_sleep:
    when: left
    do:
      wake: player.asleep = false

  wake_players:
    about: Sleepers get up. A rule of `morning` still sees who slept.
    when: day_started
    before: take_checkpoint
    for: player in players
    do:
      get_up: player.asleep = false

invariants:
  no_offline_sleeper:
    about: Someone who has left has no say in the night.
    for: player in players
    that: player.online or not player.asleep
