about: Being tired, which only shows, and being exhausted, which costs energy the next morning.

params:
  tired_after: {value: 24:00, about: "Later than this a player shows as tired. 24:00 is midnight, however early the day ends."}
  exhausted_at: {value: 0, about: Energy at or below which a player becomes exhausted.}
  exhausted_share: {value: 50%, min: 0%, max: 100%, about: Share of maximum energy that an exhausted player wakes with.}

state:
  player:
    tired: {is: player.online and world.time > tired_after, about: It is late. This costs nothing by itself.}
    exhausted: {type: switch, about: They ran out of energy today. Only a night lifts it.}

events:
  became_exhausted:
    about: A player ran out of energy.
    fields: {player: player}
    message: "{player} is exhausted."

rules:
  run_out_of_energy:
    about: A player with no energy left is exhausted.
    for: player in connected
    whenever: player.energy <= exhausted_at and not player.exhausted
    do:
      exhaust: player.exhausted = true
      announce: emit became_exhausted(player)

  sleep_off_exhaustion:
    about: Exhaustion ends once players have woken.
    after: wake_players
    for: player in players
    do:
      recover: player.exhausted = false

change:
  formulas:
    waking_energy:
      about: An exhausted player wakes with no more than half of their maximum energy.
      is: if player.exhausted then min(inherited, floor(player.max_energy * exhausted_share)) else inherited

  ownership:
    vitals:
      about: Exhaustion goes with energy.
      of: [inherited, player.exhausted]

  view:
    status:
      tired:
        about: Shows who is up late.
        if: any(p.tired for p in awaited) and not world.overnight
        text: "Tired: {p for p in awaited if p.tired}."

invariants:
  no_energy_means_exhausted:
    about: Nobody plays on without energy and escapes exhaustion.
    for: player in connected
    that: player.exhausted or player.energy > exhausted_at
