about: How the tools show this world, and how a player asks what the time is.

view:
  heading: "{world.weekday.title}, {world.season} {world.day}, year {world.year}"
  stamp: "{world.time}"
  days: world.mornings
  status:
    clock:
      if: count(stopped(world.day_clock)) > 0
      text: "The clock is stopped: {stopped(world.day_clock)}."
    sleep:
      if: any(p.asleep for p in present) and count(awaited) > 0
      text: Waiting for {awaited} to go to bed.
  steps: [night, morning]

commands:
  status:
    about: Ask for the time, and why it stands still if it does.
    tags: [ask]
    chat: /status
    do:
      show: emit status_shown(player)

events:
  status_shown:
    fields:
      player: player
      stopped_by: {is: stopped(world.day_clock)}
    message: >-
      It is {world.time} on {world.season} {world.day}.
      The clock {if count(stopped_by) > 0 then 'is stopped: {stopped_by}' else 'is running'}.
    seen_by: player
