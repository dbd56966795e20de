about: >
  The slowed date. Each minute from `day_starts` to `day_ends` is worth the speed then in force.
  At dawn the date moves by the whole days that this has come to, and the fraction carries.

params:
  calendar_speed_when_frozen:
    value: 0.25
    min: 0
    max: 1
    aliases: [CalendarSpeedWhenFrozen]
    about: How fast the date moves while time is slowed. 0 is frozen and 1 is normal.

state:
  world:
    date_progress: {type: number, about: "The share of a day that the date has earned, up to `date_speed_since`."}
    # These two start as a day at full speed, so that adding the pack to a save takes nothing from the date.
    date_speed: {type: number, start: 1, about: The speed at which minutes are being counted.}
    date_speed_since: {type: time, start: day_starts, seen_by: game}

    days_behind: {is: days_due, about: Whole days by which the date shown trails the unslowed one.}
    unslowed_day_number: {is: world.day_number + world.days_behind}
    unslowed_day: {is: (world.unslowed_day_number - 1) mod days_per_season + 1}
    unslowed_season: {is: "next(world.season, floor((world.day - 1 + world.days_behind) / days_per_season))"}
    unslowed_year: {is: ceil(world.unslowed_day_number / days_in_the_year)}
    unslowed_weekday: {is: "next(world.weekday, world.days_behind)"}

formulas:
  days_in_the_year:
    is: days_per_season * count(seasons)
  speed_called_for:
    is: if world.slowed then calendar_speed_when_frozen else 1
  progress_until:
    about: The share of a day that the date earns from the last change of speed until a time of day.
    args: {until: time}
    is: max(until - world.date_speed_since, 0) * world.date_speed / (day_ends - day_starts)

events:
  date_speed_changes: {quiet: true}

rules:
  watch_the_speed:
    about: The speed at which the night begins holds until dawn.
    whenever: world.date_speed != speed_called_for and not world.overnight
    do:
      change: emit date_speed_changes()

  set_the_speed:
    when: [date_speed_changes, lights_out]
    do:
      count: world.date_progress += progress_until(world.time)
      since: world.date_speed_since = world.time
      speed: world.date_speed = speed_called_for

  count_the_night:
    about: The minutes that were slept through count toward the slowed date.
    before: move_the_date
    do:
      count: world.date_progress += progress_until(day_ends)
      since: world.date_speed_since = day_starts

  carry_the_fraction:
    about: What is left of a day carries over to the next.
    after: move_the_date
    do:
      carry: world.date_progress -= floor(world.date_progress)

change:
  formulas:
    days_to_move:
      is: min(inherited, floor(world.date_progress))
    days_to_tomorrow:
      is: min(inherited, floor(world.date_progress + progress_until(day_ends)))

# It is back as soon as this pack is taken away, and then makes the date jump by the delay.
remove:
  - rules.catch_up

invariants:
  date_is_never_ahead:
    about: The date shown is never later than the unslowed one.
    that: world.days_behind >= 0
  unslowed_date_never_goes_back:
    never_falls: world.unslowed_day_number
  delay_never_shrinks:
    about: Lost days are not made up, so nobody misses a date.
    never_falls: world.days_behind
