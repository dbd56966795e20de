format: 1
name: honey-hill
about: Keep bees on a hill, and sell their honey to whoever walks by.
extends: [day-cycle, wallets]

params:
  honey_rate: {value: 10, min: 0, about: Jars that a hive makes in a real minute of daylight.}
  flower_bonus: {value: 20%, min: 0%, about: What each flower bed adds to that.}
  hive_holds: {value: 6, min: 1, about: Jars in a full hive.}
  stall_holds: {value: 24, min: 1, about: Jars on a full stall.}
  jar_price: {value: 5, min: 0, about: What a traveller pays for a jar.}
  visit_chance: {value: 25%, min: 0%, max: 100%, about: "Share of the clock's steps, until night, that bring a traveller."}
  basket_holds: {value: 3, min: 1, about: The most jars that one traveller buys.}
  bed_price: {value: 20, min: 0, about: "The first flower bed. The second costs twice that, and so on."}
  hive_price: {value: 50, min: 0, about: "The second hive. The third costs twice that, and so on."}
  most_beds: {value: 5, min: 0, max: 5, about: The page has room for five.}
  most_hives: {value: 4, min: 1, max: 4, about: The page has room for four.}
  away_hours: {value: 8, type: number, min: 0, about: Real hours for which the hill goes on without you.}

# A day takes three minutes. It goes on for a while after you leave, and then waits, so any absence is quick to make up.
change:
  params: {minute_length: 0.125s, starting_money: 20}
  clocks:
    day_clock:
      stops_if: {nobody_is_playing: count(present) == 0 and world.hours_left == 0}
      seen_by: all  # so that the sun moves smoothly on a host too
  commands:
    sleep:
      requires:
        late: {that: world.phase != day, else: Wait for dusk.}

state:
  world:
    jars: {type: whole, min: 0, max: stall_holds, about: Jars on the stall.}
    beds: {type: whole, about: Flower beds.}
  hives: {each: hive}

meters:
  honey:
    about: The jars in a hive.
    for: hive in hives
    start: 0
    min: 0
    max: hive_holds
    rate: honey_rate * (1 + world.beds * flower_bonus)
    per: 1m
    stops_if: {dark: world.phase != day, waiting: count(stopped(world.day_clock)) > 0}
  hours_left:
    about: How much longer the hill goes on without you.
    min: 0
    rate: -1
    per: 1h
    stops_if: {tended: count(present) > 0}

formulas:
  ripe_jars: {about: Whole jars in the hives., is: sum(floor(hive.honey) for hive in hives)}
  next_bed_price: bed_price * (world.beds + 1)
  next_hive_price: hive_price * count(hives)
  minutes_since_dawn: world.time - day_starts

commands:
  collect:
    about: Take the honey to the stall, as far as there is room.
    requires:
      ripe: {that: ripe_jars > 0, else: No jar is full yet.}
      room: {that: world.jars < stall_holds, else: The stall is full.}
    do:
      for: hive in hives
      let:
        taken: min(floor(hive.honey), stall_holds - world.jars)
      do: [hive.honey -= taken, world.jars += taken]
  sow:
    about: Sow a flower bed, so that the bees work faster.
    requires:
      room: {that: world.beds < most_beds, else: The hill is in full bloom.}
      can_pay: {that: player.money >= next_bed_price, else: "You need {next_bed_price - player.money}g more."}
    do:
      pay: charge(player, next_bed_price)
      sow: world.beds += 1
  build:
    about: Build one more hive.
    requires:
      room: {that: count(hives) < most_hives, else: There is no room for more.}
      can_pay: {that: player.money >= next_hive_price, else: "You need {next_hive_price - player.money}g more."}
    do:
      pay: charge(player, next_hive_price)
      build: create hives

events:
  sold:
    fields: {jars: whole, price: whole}
    message: "A traveller buys {if jars == 1 then 'a jar' else '{jars} jars'} for {price}g."

rules:
  first_hive: {when: started, do: create hives with honey = hive_holds / 2}
  go_on_alone: {when: left, do: world.hours_left = away_hours}
  serve_a_traveller:
    when: tick
    if: world.jars > 0 and world.phase != night and chance(visit_chance)
    let:
      bought: min(pick(1..basket_holds), world.jars)
    do:
      hand_over: world.jars -= bought
      earn: {for: player in holders(money), do: "pay(player, bought * jar_price)"}
      announce: emit sold(bought, bought * jar_price)
