about: Festivals, and the main event that stops the clock once in each.

params:
  main_event_limit: {value: 10m, min: 1s, about: Real time after which a main event ends by itself.}

tables:
  festivals:
    each: festival
    columns:
      title: text
      season: season
      day: {type: whole, min: 1}
      place: place
      opens: time
      last_entry: time
    rows:
      egg_festival:
        {title: Egg Festival, season: spring, day: 13, place: town, opens: 9:00 AM, last_entry: 2:00 PM}
      flower_dance:
        {title: Flower Dance, season: spring, day: 24, place: forest, opens: 9:00 AM, last_entry: 2:00 PM}
      luau:
        {title: Luau, season: summer, day: 11, place: beach, opens: 9:00 AM, last_entry: 2:00 PM}
      moonlight_jellies:
        {title: Dance of the Moonlight Jellies, season: summer, day: 28, place: beach, opens: 10:00 PM, last_entry: 12:00 AM}
      valley_fair:
        {title: Stardew Valley Fair, season: fall, day: 16, place: town, opens: 9:00 AM, last_entry: 3:00 PM}
      spirits_eve:
        {title: Spirit's Eve festival, season: fall, day: 27, place: town, opens: 10:00 PM, last_entry: 11:50 PM}
      festival_of_ice:
        {title: Festival of Ice, season: winter, day: 8, place: forest, opens: 9:00 AM, last_entry: 2:00 PM}
      winter_star:
        {title: Feast of the Winter Star, season: winter, day: 25, place: town, opens: 9:00 AM, last_entry: 2:00 PM}

state:
  world:
    festival: {type: festival or none, about: Today's festival.}
    main_event_held: {type: switch, about: Today's main event has been started.}
    main_event_ends_at: {type: duration or none, seen_by: game}
    main_event: {is: world.main_event_ends_at != none, about: A main event is under way., seen_by: all}

formulas:
  festival_on_this_date:
    is: first(f for f in festivals if f.season == world.season and f.day == world.day) otherwise none
  festival_is_open:
    is: world.festival != none and world.festival.opens <= world.time <= world.festival.last_entry

checks:
  festivals_fit_the_season:
    about: A festival on a day that its season does not have never comes.
    let:
      lost: f for f in festivals if f.day > days_per_season
    that: count(lost) == 0
    else: "A season has {days_per_season} days, so these festivals never come: {lost}."
  one_festival_a_day:
    about: Of two festivals on one date, only the one that is listed first is held.
    for: festival in festivals
    let:
      held: first(f for f in festivals if f.season == festival.season and f.day == festival.day)
    that: held == festival
    else: "{festival} never comes, since {held} is on {festival.season} {festival.day} too."

commands:
  start_main_event:
    about: Start today's main event, which stops the clock.
    requires:
      festival_day: {that: world.festival != none, else: There is no festival today.}
      only_once: {that: not world.main_event_held, else: The main event happens only once.}
      at_the_place:
        that: player.place == world.festival.place
        else: The {world.festival.title} is at the {world.festival.place}.
      in_its_hours:
        that: festival_is_open
        else: The {world.festival.title} is open from {world.festival.opens} to {world.festival.last_entry}.
    do:
      start: emit main_event_started(world.festival)

  end_main_event:
    about: End the main event.
    requires:
      under_way: {that: world.main_event, else: No main event is under way.}
    do:
      end: emit main_event_ended()

timers:
  main_event_runs_out:
    at: main_event_ends_at
    fires: main_event_ended

events:
  festival_today:
    fields: {festival: festival}
    message: Today is the {festival.title}, at the {festival.place} from {festival.opens}.
  main_event_started:
    fields: {festival: festival}
    message: The main event of the {festival.title} begins, and the clock stops.
  main_event_ended:
    message: The main event is over.

rules:
  begin_main_event:
    when: main_event_started
    do:
      once: world.main_event_held = true
      limit: world.main_event_ends_at = now + main_event_limit

  finish_main_event:
    when: main_event_ended
    do:
      finish: world.main_event_ends_at = none

  abandon_main_event:
    about: It also ends when the last player leaves, or when everyone goes home to bed.
    whenever: world.main_event and (count(present) == 0 or world.overnight)
    do:
      end: emit main_event_ended()
