about: The lamp, and the oil that it burns.

params:
  lamp_size: {value: 6, min: 1, about: Pints that the lamp holds.}
  store_size: {value: 12, min: 1, about: "Pints that the store holds, and starts with."}
  pints_an_hour: {value: 1, type: number, min: 0, about: How fast the lit lamp burns oil.}

state:
  world:
    lit: switch
    dry_at: {type: whole or none, seen_by: game, about: The count of pints burnt at which the lamp is empty.}
    oil_in_lamp: {is: if world.dry_at == none then 0 else world.dry_at - world.pints_burnt, seen_by: all}
  player:
    oil: {type: whole, start: store_size, about: Pints in the store.}

clocks:
  pints_burnt:
    about: All the oil that the lamp has burnt. A pint that is half gone stays so while the lamp is out.
    follows: bells
    speed: pints_an_hour / 2
    stops_if:
      lamp_is_out: not world.lit

timers:
  oil_runs_out:
    at: dry_at
    clock: pints_burnt
    fires: ran_dry

guards:
  only_the_keeper:
    with: [lamp]
    that: world.keeper == player
    else: Only the keeper of the watch may touch the lamp.

commands:
  fill:
    about: Top up the lamp from the store.
    tags: [lamp]
    chat: /fill
    requires:
      room: {that: world.oil_in_lamp < lamp_size, else: The lamp is full.}
      stocked: {that: player.oil > 0, else: The store is empty. Row for oil at high water.}
    let:
      pints: min(lamp_size - world.oil_in_lamp, player.oil)
    do:
      draw: player.oil -= pints
      pour: world.dry_at = world.pints_burnt + world.oil_in_lamp + pints

  light:
    about: Light the lamp, if it has oil.
    tags: [lamp]
    chat: /light
    requires:
      out: {that: not world.lit, else: The lamp is already lit.}
      has_oil: {that: world.oil_in_lamp > 0, else: The wick is dry. Fill the lamp first.}
    do:
      light: world.lit = true
      announce: emit lamp_lit(player)

  douse:
    about: Put the lamp out, which saves its oil.
    tags: [lamp]
    chat: /douse
    requires:
      burning: {that: world.lit, else: The lamp is not lit.}
    do:
      douse: world.lit = false

events:
  lamp_lit:
    fields: {player: player}
    message: "{player} lights the lamp, and the beam swings out over the water."
  ran_dry:
    message: The lamp gutters and goes out.

rules:
  go_dark:
    when: ran_dry
    do:
      douse: world.lit = false

invariants:
  no_flame_without_oil:
    that: not world.lit or world.oil_in_lamp > 0
  store_never_overdrawn:
    for: player in players
    that: player.oil >= 0
