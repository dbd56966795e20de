about: Days, weekdays, seasons and years.

params:
  days_per_season: {value: 28, min: 1, about: Days in each season.}
  first_season: {value: spring, type: season, about: The season in which a new world starts.}
  first_weekday: {value: mon, type: weekday, about: The weekday of the first day of year 1.}

tables:
  weekdays:
    each: weekday
    columns: {title: text}
    rows:
      mon: {title: Monday}
      tue: {title: Tuesday}
      wed: {title: Wednesday}
      thu: {title: Thursday}
      fri: {title: Friday}
      sat: {title: Saturday}
      sun: {title: Sunday}

  seasons:
    each: season
    columns:
      weather: {type: map of weather to number, about: The chance of each kind of weather on a day.}
    rows:
      spring:
        weather: {sun: 65%, wind: 17%, rain: 14%, storm: 4%}
      summer:
        weather: {sun: 84%, rain: 2%, storm: 14%}
      fall:
        weather: {sun: 33%, wind: 49%, rain: 14%, storm: 4%}
      winter:
        weather: {sun: 37%, snow: 63%}

state:
  world:
    day: {start: 1, min: 1, max: days_per_season, about: The day of the season.}
    season: {type: season, start: first_season}
    year: {start: 1, min: 1}
    weekday: {is: "next(first_weekday, world.day_number - 1)"}
    day_number:
      about: The date as one number, from 1.
      is: ((world.year - 1) * count(seasons) + position(world.season) - 1) * days_per_season + world.day
    mornings: {type: whole, about: Nights that this world has been through.}
    days_passed: {type: whole, about: Days that the date has moved. It trails the mornings if a variant slows it.}
    date_is_new: {start: true, about: False on a morning that repeats yesterday's date.}

formulas:
  days_due:
    about: How far the date trails the mornings.
    is: world.mornings - world.days_passed
  days_to_move:
    about: How many days the date moves this morning.
    is: days_due
  days_to_tomorrow:
    about: How many days the date is expected to move by the next morning, for forecasts.
    is: 1

events:
  date_moves:
    about: Emit this to move the date.
    fields: {days: whole}
    quiet: true
  date_jumped:
    fields: {days: whole}
    message: The date jumps {days} days ahead, to catch up with the mornings.

rules:
  turn_the_calendar:
    when: date_moves
    let:
      days_into_season: world.day - 1 + days
      seasons_on: floor(days_into_season / days_per_season)
    do:
      year: world.year += floor((position(world.season) - 1 + seasons_on) / count(seasons))
      season: world.season = next(world.season, seasons_on)
      day: world.day = days_into_season mod days_per_season + 1
      count: world.days_passed += days
      freshness: world.date_is_new = days > 0

  catch_up:
    about: When a variant that slowed the date is taken away, the date jumps by the delay.
    whenever: days_due > 0
    do:
      announce: emit date_jumped(days_due)
      move: emit date_moves(days_due)

invariants:
  date_never_goes_back:
    never_falls: world.day_number
