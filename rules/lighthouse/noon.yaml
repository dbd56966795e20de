about: What happens when the day turns, in the order in which it happens.

events:
  noon: {about: The day turns., quiet: true}
  log_written:
    fields: {day: whole, aground: list of ship}
    message: >-
      The log of day {day} reads:
      {if count(aground) == 0 then 'all is well' else 'the tug came for {"the {s.title}" for s in aground}'}.

rules:
  write_the_log:
    about: 1. The day goes into the log.
    when: noon
    do:
      write: emit log_written(world.day, world.aground)

  send_the_tug:
    about: 2. The tug pulls every ship off the reef.
    when: noon
    do:
      refloat: world.aground = []

  turn_the_page:
    about: 3. A new day begins, with a checkpoint.
    when: noon
    do:
      count: world.day += 1
      save: checkpoint

invariants:
  days_never_go_back:
    never_falls: world.day
