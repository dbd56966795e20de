about: Villagers and their schedules. All rows are illustrative.

tables:
  villagers:
    each: villager
    columns:
      lives_at: place
    rows:
      abigail: {lives_at: general_store}
      harvey: {lives_at: clinic}
      linus: {lives_at: forest}
      marlon: {lives_at: mines}

  schedules:
    about: Each row sends a villager somewhere at a time of day.
    each: errand
    columns:
      villager: villager
      at: time
      to: place
      days: {type: list of weekday, default: weekdays}
    rows:
      abigail_walks: {villager: abigail, at: 1:00 PM, to: beach, days: [sat, sun]}
      abigail_returns: {villager: abigail, at: 6:00 PM, to: general_store}
      harvey_strolls: {villager: harvey, at: 3:00 PM, to: town}
      harvey_drinks: {villager: harvey, at: 7:00 PM, to: saloon, days: [fri]}
      harvey_returns: {villager: harvey, at: 10:00 PM, to: clinic}
      linus_forages: {villager: linus, at: 9:00 AM, to: beach, days: [mon, thu]}

state:
  world:
    whereabouts: {type: map of villager to place, start: villagers_at_home, about: Where each villager is.}

formulas:
  villagers_at_home:
    is: "{v: v.lives_at for v in villagers}"

rules:
  follow_schedules:
    about: >
      Errands that are passed in one jump of the clock happen in the order of their rows.
      One that is due by the day's start happens at its first step.
    after: move_the_time
    for: errand in schedules
    if: world.time - minutes < max(errand.at, day_starts + 1) <= world.time and world.weekday in errand.days
    do:
      go: world.whereabouts[errand.villager] = errand.to
