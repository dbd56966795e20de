about: What /timefreeze tells players and admins.

formulas:
  pace_of_the_date:
    is: if calendar_speed_when_frozen == 0 then "stands still" else "moves at {calendar_speed_when_frozen * 100}% speed"
  pace_of_time:
    is: >-
      if not freeze_applies then "Time flows normally, as this is not a dedicated server."
      else if world.slowed then "Time is slowed, and the date {pace_of_the_date}."
      else "Time flows normally."
  state_of_protection:
    is: >-
      if not (freeze_applies and protect_offline_food) then "Food protection is off."
      else if not world.slowed then "Food spoils normally."
      else if offline_food_perish_multiplier == 0 then "Absent owners' food does not age."
      else "Absent owners' food ages at {offline_food_perish_multiplier * 100}% speed."
  date_and_climate:
    args: {season: season, day: whole, year: whole, degrees: number, hours: number}
    is: "'{season} {day}, year {year}, {round(degrees * 10) / 10} °C, {round(hours * 10) / 10} hours of daylight'"

commands:
  timefreeze:
    about: Ask whether time is slowed, who is counted, how far the date is behind and whether food is protected.
    tags: [ask]
    chat: /timefreeze
    do:
      show: emit freeze_reported(player)

  timefreeze_debug:
    about: Ask for the date, season, temperature and daylight, beside the unslowed ones.
    by: admin
    tags: [ask]
    chat: /timefreeze debug
    do:
      show: emit freeze_debugged(player)

  timefreeze_reload:
    about: Ask the host to read its packs and params again.
    by: admin
    tags: [ask]
    chat: /timefreeze reload
    do:
      ask: emit reload_requested(player)

events:
  freeze_reported:
    fields:
      player: player
      slowed: {is: world.slowed}
      counted_players: {is: counted}
      date: {is: "'{world.season} {world.day}, year {world.year}'"}
      days_behind: {is: world.days_behind}
      protection: {is: state_of_protection}
    message: >-
      {pace_of_time} Counted: {world.players_counted} ({if count(counted_players) > 0 then '{counted_players}' else 'nobody'}).
      Needed: {min_players_for_time_flow}.
      It is {date}. Days behind: {days_behind}. {protection}
    seen_by: player

  freeze_debugged:
    fields:
      player: player
      shown: {is: "date_and_climate(world.season, world.day, world.year, world.temperature, world.daylight_hours)"}
      unslowed:
        is: >-
          date_and_climate(world.unslowed_season, world.unslowed_day, world.unslowed_year,
          world.unslowed_temperature, world.unslowed_daylight_hours)
    message: "Shown: {shown}. Unslowed: {unslowed}."
    seen_by: player

  reload_requested:
    about: On this, a host reads its packs and params again.
    fields: {player: player}
    message: "{player} asked for the packs and params to be read again."
    seen_by: player

change:
  view:
    status:
      slowed:
        if: world.slowed
        text: "{pace_of_time} Days behind: {world.days_behind}."
