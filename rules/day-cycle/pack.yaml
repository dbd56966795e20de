format: 1
name: day-cycle
about: A building block. A time of day with named phases, pausing, sleep by vote, and a morning.
excludes:
  coop: "`coop` has a day of its own. Change that one in a variant, or build on the blocks without `coop`."

# Where to look:
#   clock.yaml     how fast time runs, the phases and the morning
#   pausing.yaml   stopping the clock for everyone
#   sleep.yaml     going to bed, and how many it takes to end the day

view:
  heading: Day {world.mornings + 1}
  stamp: "{world.time}"
  days: world.mornings
  status:
    phase: It is {world.phase}.
    clock:
      if: count(stopped(world.day_clock)) > 0
      text: "The clock is stopped: {stopped(world.day_clock)}."
    sleep:
      if: any(p.asleep for p in present)
      text: It takes {sleepers_missing} more in bed to end the day.
  steps: [morning]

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
      It is {world.time} ({world.phase}).
      The clock {if count(stopped_by) > 0 then 'is stopped: {stopped_by}' else 'is running'}.
    seen_by: player
