format: 1
name: calendar
about: A building block. Days, weekdays, seasons and years, and dated events. The date moves each morning.
extends: [day-cycle]
excludes:
  coop: "`coop` has a calendar of its own. Change that one in a variant, or build on the blocks without `coop`."

params:
  days_per_season: {value: 28, min: 1, about: Days in each season.}
  first_season: {value: first(seasons), type: season, about: The season in which a new world starts.}
  first_weekday: {value: first(weekdays), type: weekday, about: The weekday of the first day of year 1.}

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
    rows: {spring: {}, summer: {}, fall: {}, winter: {}}

  occasions:
    about: Dated events. One falls on every date that fits all that its row gives.
    each: occasion
    columns:
      title: text
      day: {type: whole or none, default: none, min: 1}
      weekday: {type: weekday or none, default: none}
      season: {type: season or none, default: none}
      year: {type: whole or none, default: none, min: 1}
    rows:
      new_year: {title: New Year's Day, season: first(seasons), day: 1}

state:
  world:
    day: {start: 1, min: 1, about: The day of the season.}
    season: {type: season, start: first_season}
    year: {start: 1, min: 1}
    weekday: {is: "next(first_weekday, world.day_number - 1)"}
    day_number:
      about: The date as one number, from 1.
      is: ((world.year - 1) * count(seasons) + position(world.season) - 1) * days_per_season + world.day
    occasions: {is: o for o in occasions if is_today(o), about: The dated events of today.}

formulas:
  is_today:
    args: {occasion: occasion}
    is: >-
      occasion.day in [none, world.day] and occasion.weekday in [none, world.weekday]
      and occasion.season in [none, world.season] and occasion.year in [none, world.year]

procedures:
  move_date:
    about: Move the date forward. The days in between are skipped, with their occasions.
    args: {days: whole}
    if: days > 0
    let:
      days_into_season: world.day - 1 + days
      seasons_on: floor(days_into_season / days_per_season)
      years_on: floor((position(world.season) - 1 + seasons_on) / count(seasons))
    do:
      year: world.year += years_on
      season: world.season = next(world.season, seasons_on)
      day: world.day = days_into_season mod days_per_season + 1
      new_year: {if: years_on > 0, do: emit year_began(world.year)}
      new_season: {if: seasons_on > 0, do: emit season_began(world.season)}
      occasions: announce_occasions()

  announce_occasions:
    for: occasion in world.occasions
    do:
      announce: emit occasion_today(occasion)

events:
  year_began: {fields: {year: whole}, message: "Year {year} begins."}
  season_began: {fields: {season: season}, message: "It is {season} now."}
  occasion_today: {fields: {occasion: occasion}, message: "Today is {occasion.title}."}

rules:
  open_the_calendar:
    when: started
    do:
      occasions: announce_occasions()

  move_the_date:
    about: The date moves on, before any rule that a game hangs on the morning.
    when: morning
    do:
      move: move_date(1)

checks:
  occasions_come:
    for: occasion in occasions
    that: (occasion.day otherwise 1) <= days_per_season
    else: "{occasion} never comes: a season has only {days_per_season} days."

invariants:
  date_never_goes_back:
    never_falls: world.day_number

change:
  view:
    heading: "{world.weekday.title}, {world.season} {world.day}, year {world.year}"
