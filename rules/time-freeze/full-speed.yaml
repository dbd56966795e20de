about: >
  What keeps full speed while the date is slowed. Crops and machines need no rule for it, since they go by nights
  and minutes and never by the date. All rows are illustrative.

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

change:
  tables:
    machine_types:
      rows:
        sealed_barrel:
        charcoal_pit:
        pit_kiln:
        bloomery:
        firepit:
        drying_rack:
        ingot_mould:
    recipes:
      rows:
        leather: {makes: leather, machine: sealed_barrel, input: raw_hide, count: 1, minutes: 4800}
        charcoal: {makes: charcoal, machine: charcoal_pit, input: wood, count: 8, minutes: 1080}
        fired_brick: {makes: fired_brick, machine: pit_kiln, input: raw_clay, count: 1, minutes: 1200}
        iron_bloom: {makes: iron_bloom, machine: bloomery, input: iron_ore, count: 5, minutes: 600}
        stew: {makes: stew, machine: firepit, input: potato, count: 2, minutes: 60}
        dry_straw: {makes: dry_straw, machine: drying_rack, input: wheat, count: 1, minutes: 3200}
        cooled_ingot: {makes: copper_bar, machine: ingot_mould, input: molten_copper, count: 1, minutes: 120}
    items:
      rows:
        raw_hide: {sell: 10}
        leather: {sell: 40}
        charcoal: {sell: 20}
        raw_clay: {sell: 5}
        fired_brick: {sell: 15}
        iron_bloom: {sell: 80}
        stew: {sell: 180, energy: 90, shelf_life: 3}
        dry_straw: {sell: 30}
        molten_copper:
