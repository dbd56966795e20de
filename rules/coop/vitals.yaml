about: Energy, health, eating and timed effects. The effects are illustrative.

params:
  starting_energy: {value: 270, min: 1, about: A new player's energy and maximum energy.}
  starting_health: {value: 100, min: 1, about: A new player's health and maximum health.}

tables:
  effects:
    each: effect
    columns:
      minutes: {type: whole, min: 1, about: Game minutes that it lasts.}
    rows:
      speed: {minutes: 120}
      tipsy: {minutes: 40}

state:
  player:
    energy: {type: whole, start: starting_energy}
    max_energy: {type: whole, start: starting_energy}
    health: {type: whole, start: starting_health}
    max_health: {type: whole, start: starting_health}
    effect: {type: effect or none, about: The timed effect that they are under.}
    effect_ends_at: {type: whole or none, seen_by: owner}

formulas:
  most_energy:
    about: The most energy that a player can have. A variant that grants a bonus raises this.
    args: {player: player}
    is: player.max_energy

clocks:
  minutes_played:
    about: Game minutes for which a player has been connected. Timed effects wait with it.
    for: player in players
    follows: day_clock
    speed: tick_minutes
    stops_if:
      away: not player.online
    seen_by: game

timers:
  effect_wears_off:
    for: player in players
    at: effect_ends_at
    clock: minutes_played
    fires: effect_ended

commands:
  exert:
    about: The game takes energy for something that the player did.
    by: game
    args:
      energy: {type: whole, min: 0}
    do:
      tire: player.energy -= energy

  hurt:
    about: The game takes health.
    by: game
    args:
      health: {type: whole, min: 0}
    do:
      wound: player.health = max(player.health - health, 0)

  eat:
    about: Eat one item, for its energy and its effect.
    args: {item: item}
    requires:
      edible: {that: item.energy > 0 or item.max_energy > 0, else: "You cannot eat {item}."}
      has_it:
        that: player.inventory[item] > 0
        else: You have no {item}.
    do:
      use: player.inventory[item] -= 1
      upgrade: player.max_energy += item.max_energy
      restore: player.energy = min(player.energy + item.energy + item.max_energy, most_energy(player))
      effect:
        if: item.effect != none
        do:
          begin: player.effect = item.effect
          time_it: player.effect_ends_at = player.minutes_played + item.effect.minutes

events:
  effect_ended:
    fields: {player: player}
    message: The {player.effect} effect on {player} wore off.
    seen_by: player

rules:
  lift_effect:
    when: effect_ended
    do:
      lift: player.effect = none

invariants:
  vitals_within_their_maximum:
    about: Energy and health never pass their maximum.
    for: player in players
    that: player.energy <= most_energy(player) and player.health <= player.max_health
