format: 1
name: survival
about: Keep fed and warm around one fire, and see the raiders off. A whole game on the blocks.
extends: [day-cycle, calendar, buffs, stamina]

params:
  full: {value: 100, min: 1, about: The hunger and warmth of someone who is well. At 0 they die.}
  walking_hunger: {value: 4.0, min: 0, about: Hunger lost in a real minute.}
  running_hunger: {value: 8.0, min: 0, about: Hunger lost in a real minute of running.}
  fire_warmth: {value: 30, min: 0, about: Warmth that the fire gives in a real minute.}
  log_minutes: {value: 180, min: 1, about: Game minutes for which a log burns.}
  work_cost: {value: 20, min: 0, about: Stamina that it takes to forage or to chop.}
  raid_chance: {value: 30%, min: 0%, max: 100%, about: Share of the nights that bring a raid.}

# The day warms you, dusk is cool and the night is cold. Winter is colder at all hours. You sleep only at night.
change:
  params: {stamina_refill_time: 6s}
  tables:
    phases:
      columns: {warmth: whole}
      rows: {day: {warmth: 10}, dusk: {warmth: -5}, night: {warmth: -20}}
    seasons:
      columns: {warmth: {default: 0}}
      rows: {winter: {warmth: -10}}
  commands:
    sleep:
      requires:
        cosy: {that: world.phase == night and world.fire > 0, else: You can only sleep at night by a fire.}

# The dead are ghosts for half a minute.
replace:
  tables.buffs.rows: {ghost: {lasts: 30s}}

# Berries are common and keep for two days. A rabbit fills you more, and is off in twelve hours.
tables:
  foods:
    each: food
    columns: {fills: whole, keeps_minutes: whole, odds: whole}
    rows:
      berries: {fills: 15, keeps_minutes: 2880, odds: 3}
      rabbit: {fills: 40, keeps_minutes: 720, odds: 1}

state:
  player:
    running: switch
    dead: {is: ghost in player.buffs}
    in_play: {is: player.online and not player.dead and not world.paused}
  rations: {each: ration, food: food, spoils_at: whole or none}

# Hunger drains faster when you run. Warmth follows the hour, the season and the fire, which burns down.
meters:
  hunger:
    for: player in players
    start: full
    min: 0
    max: full
    rate: if player.running then -running_hunger else -walking_hunger
    per: 1m
    stops_if: {out_of_play: not player.in_play}
  warmth:
    for: player in players
    start: full
    min: 0
    max: full
    rate: world.phase.warmth + world.season.warmth + (if world.fire > 0 then fire_warmth else 0)
    per: 1m
    stops_if: {out_of_play: not player.in_play}
  fire:  # the game minutes for which it will still burn
    start: log_minutes
    min: 0
    rate: -1
    follows: game_minutes

timers:
  spoiling: {for: ration in rations, at: spoils_at, clock: game_minutes, fires: spoiled}

# Food and firewood take work, and the camp shares both. Ghosts cannot help.
guards:
  alive: {without: [ask, pausing], that: not player.dead, else: Ghosts can only watch.}
  rested: {with: [work], that: player.stamina >= work_cost, else: You are too tired.}

commands:
  run:
    about: Start or stop running.
    args: {running: switch}
    do: player.running = running
  chop:
    about: Cut a log and put it on the fire.
    tags: [work]
    do:
      tire: use_stamina(player, work_cost)
      stoke: world.fire += log_minutes
  forage:
    about: Find a ration for the camp.
    tags: [work]
    let:
      found: "pick({f: f.odds for f in foods})"
    do:
      tire: use_stamina(player, work_cost)
      store: create rations with food = found, spoils_at = world.game_minutes + found.keeps_minutes
  eat:
    about: Eat a ration.
    args: {ration: ration}
    do:
      fill: player.hunger += ration.food.fills
      use_up: remove ration

events:
  spoiled: {fields: {ration: ration}, message: "A ration of {ration.food} has spoiled."}
  fire_died: {message: The fire goes out.}
  raided: {message: Raiders fall on the camp and take all the food.}
  died: {fields: {player: player, cause: text}, message: "{player} died of {cause}."}

# Nobody dies twice.
procedures:
  kill:
    args: {player: player, cause: text}
    if: not player.dead
    do:
      announce: emit died(player, cause)
      haunt: give_buff(player, ghost)

# Spoiled food is thrown out, and everyone sees the fire die.
rules:
  throw_out: {when: spoiled, do: remove ration}
  go_dark: {whenever: world.fire == 0, do: emit fire_died()}

  # Some nights bring a raid. The food is lost, and with no fire to keep the raiders off, so is everyone.
  raid:
    when: phase_began
    if: phase == night and chance(raid_chance)
    do:
      announce: emit raided()
      plunder: {for: ration in rations, do: remove ration}
      slay: {for: player in present, if: world.fire == 0, do: 'kill(player, "wounds")'}

  # Whoever starves or freezes dies, and comes back fed and warm.
  starve: {for: player in players, whenever: player.hunger == 0, do: 'kill(player, "hunger")'}
  freeze: {for: player in players, whenever: player.warmth == 0, do: 'kill(player, "cold")'}
  come_back:
    when: buff_ended
    if: buff == ghost
    do: [player.hunger = full, player.warmth = full, player.running = false]
