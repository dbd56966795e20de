about: >
  What keeps full speed while the date is slowed. Crops and machines need no rule for it, since they go by nights
  and minutes and never by the date. Barrels, pits, kilns, bloomeries, cooking, drying and cooling are machines.

params:
  nights_per_moon_phase: {value: 1, min: 1, about: Nights for which each phase of the moon lasts.}

tables:
  moon_phases:
    each: moon_phase
    rows: [new_moon, waxing_crescent, first_quarter, waxing_gibbous, full_moon, waning_gibbous, last_quarter, waning_crescent]

state:
  world:
    moon: {is: "next(first(moon_phases), floor(world.mornings / nights_per_moon_phase))"}

formulas:
  whole_day:
    about: Minutes from one dawn to the next.
    is: 24 * 60

clocks:
  unslowed_minutes:
    about: Game minutes gone by, day and night. Food and growth go by it, so they wait in an empty world as crops do.

rules:
  count_minutes_by_day:
    when: time_passes
    do:
      run: world.unslowed_minutes += minutes

  count_minutes_by_night:
    about: Food ages and things grow until dawn.
    after: grow_crops
    do:
      run: world.unslowed_minutes += day_starts + whole_day - world.time
