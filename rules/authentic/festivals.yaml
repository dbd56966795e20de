about: A whole festival stops the clock, which then jumps ahead.

rules:
  festival_begins:
    about: The clock stops as soon as a player is at the festival during its hours.
    for: festival in festivals
    whenever: >-
      festival == world.festival and festival_is_open and any(p.place == festival.place for p in present)
      and not (world.main_event_held or world.paused or world.overnight)
    do:
      start: emit main_event_started(festival)

  skip_the_festival_hours:
    about: When a festival ends the clock jumps ahead, and machines get the skipped minutes.
    after: finish_main_event
    if: world.festival != none and not world.overnight
    do:
      jump: emit time_passes(max(min(world.festival.clock_after, day_ends) - world.time, 0))
      fresh_step: restart world.day_clock

change:
  tables:
    festivals:
      about: After a festival the clock jumps to 10:00 PM, or to midnight for an evening one.
      columns:
        clock_after: {default: 10:00 PM, about: The time to which the clock jumps when the festival ends.}
      rows:
        moonlight_jellies: {clock_after: 24:00}
        spirits_eve: {clock_after: 24:00}

  events:
    main_event_started:
      about: The whole festival stops the clock, not only its main event.
      message: The {festival.title} begins, and the clock stops.
    main_event_ended:
      about: The festival ends as a main event does.
      message: The festival is over.

invariants:
  no_clock_at_a_festival:
    about: The clock never runs while a player is at a festival that has yet to be held.
    for: player in present
    that: >-
      world.festival == none or player.place != world.festival.place or not festival_is_open
      or world.main_event_held or count(stopped(world.day_clock)) > 0
