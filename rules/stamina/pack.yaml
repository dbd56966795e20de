format: 1
name: stamina
about: A building block. Energy that refills in real time up to a cap, online or not, and can be overfilled.

params:
  stamina_cap: {value: 100, min: 1, about: "What a player starts with, and where refilling stops."}
  stamina_refill_time: {value: 5m, min: 0.001s, about: Real time that one point takes to come back.}
  stamina_overfill: {value: 900, min: 0, about: How far above the cap a player can be overfilled.}

formulas:
  stamina_cap_of:
    about: One player's cap. Change this to let it grow, with a level for instance.
    args: {player: player}
    is: stamina_cap
  stamina_wait:
    about: How long a player has to wait to have an amount, or their cap if that is less.
    args: {player: player, amount: number}
    is: max(min(amount, stamina_cap_of(player)) - player.stamina, 0) * stamina_refill_time

meters:
  stamina:
    about: It rises smoothly, so show `floor(player.stamina)`.
    for: player in players
    start: stamina_cap
    min: 0
    max: stamina_cap_of(player) + stamina_overfill
    rate: 1
    per: stamina_refill_time
    stops_if:
      full: player.stamina >= stamina_cap_of(player)
    seen_by: owner

procedures:
  use_stamina:
    about: Take stamina away. It stops at zero, so require the amount first.
    args: {player: player, amount: {type: whole, min: 0}}
    do:
      take: player.stamina -= amount

  restore_stamina:
    about: Give stamina, up to the cap. What is above the cap already stays.
    args: {player: player, amount: {type: whole, min: 0}}
    let:
      room: max(stamina_cap_of(player) - player.stamina, 0)
    do:
      give: player.stamina += min(amount, room)

  overfill_stamina:
    about: Give stamina, past the cap if need be.
    args: {player: player, amount: {type: whole, min: 0}}
    do:
      give: player.stamina += amount

commands:
  use_stamina:
    about: The game takes stamina for something that the player does.
    by: game
    args:
      amount: {type: whole, min: 0}
    requires:
      enough: {that: player.stamina >= amount, else: "You have only {floor(player.stamina)} stamina."}
    do:
      take: use_stamina(player, amount)

  restore_stamina:
    about: The game gives stamina, up to the cap.
    by: game
    args:
      amount: {type: whole, min: 0}
    do:
      give: restore_stamina(player, amount)

  overfill_stamina:
    about: The game gives stamina, past the cap if need be.
    by: game
    args:
      amount: {type: whole, min: 0}
    do:
      give: overfill_stamina(player, amount)

state:
  player:
    stamina_was_used: {type: switch, seen_by: game, about: So that a newcomer is not told that it is full again.}

events:
  stamina_refilled:
    fields: {player: player}
    message: "{player}'s stamina is full again."
    seen_by: player

rules:
  note_stamina_used:
    for: player in players
    whenever: player.stamina < stamina_cap_of(player)
    do:
      note: player.stamina_was_used = true

  announce_stamina_refilled:
    for: player in players
    whenever: player.stamina >= stamina_cap_of(player) and player.stamina_was_used
    do:
      announce: emit stamina_refilled(player)
