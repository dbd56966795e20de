about: Lying in bed without confirming sleep, resting there, and who hears of it.

params:
  nap_interval: {value: 1s, min: 0.1s, about: Real time in bed for each gain of energy and health.}
  nap_energy: {value: 2, min: 0, about: Energy that each interval in bed restores.}
  nap_health: {value: 2, min: 0, about: Health that each interval in bed restores.}

state:
  player:
    lying_down: {type: switch, about: They lay down in bed. It does not count toward ending the day.}
    in_bed: {is: player.lying_down or player.asleep, about: They are lying down or have confirmed sleep.}
    bed_announced: {type: switch, about: Everyone has been told today that they went to bed., seen_by: game}

formulas:
  those_in_bed:
    about: Everyone who is lying down or asleep.
    is: p for p in connected if p.in_bed

clocks:
  nap_clock:
    about: Gains one for each interval that a player rests in bed, with others connected and the clock running.
    for: player in players
    every: nap_interval
    stops_if:
      up: not player.in_bed
      alone: count(connected) < 2
      clock_stopped: count(stopped(world.day_clock)) > 0
      fully_rested: player.energy >= player.max_energy and player.health >= player.max_health
    fires: napped
    seen_by: game

commands:
  lie_down:
    about: Get into bed without confirming sleep.
    chat: /lie down
    requires:
      at_home: {that: player.place == home, else: Your bed is at home.}
      up: {that: not player.lying_down, else: You are already in bed.}
    do:
      lie_down: player.lying_down = true
      announce: emit lay_down(player)

events:
  lay_down:
    about: A player got into bed without confirming sleep.
    fields: {player: player}
    quiet: true
  napped:
    about: A player rested in bed for one interval.
    fields: {player: player}
    seen_by: game
    quiet: true
  went_to_bed:
    about: A player got into bed for the first time today.
    fields: {player: player}
    message: "{player} went to bed."
  sleepers_counted:
    about: Tells those in bed how many are waiting for the day to end.
    fields:
      waiting: {is: count(present) - count(awaited)}
      out_of: {is: count(present)}
    message: "Waiting to sleep: {waiting} of {out_of}."
    seen_by: those_in_bed

rules:
  nap:
    about: Resting in bed restores energy and health.
    when: napped
    do:
      energy: player.energy = max(player.energy, min(player.energy + nap_energy, player.max_energy))
      health: player.health = min(player.health + nap_health, player.max_health)

  announce_bedtime:
    about: Going to bed is announced once a day for each player.
    when: [lay_down, wants_to_sleep]
    if: not player.bed_announced
    do:
      once: player.bed_announced = true
      announce: emit went_to_bed(player)

  count_sleepers:
    about: Those in bed see how many are waiting, each time that it may have changed.
    when: [lay_down, wants_to_sleep, got_up, joined, left]
    if: count(those_in_bed) > 0 and not enough_asleep and not world.overnight
    do:
      show: emit sleepers_counted()

  leave_the_bed:
    about: Walking out or disconnecting gets a player out of bed.
    for: player in players
    whenever: player.lying_down and (player.place != home or not player.online)
    do:
      stand: player.lying_down = false

  make_the_beds:
    about: Each day starts with everyone out of bed and no bedtime announced.
    after: wake_players
    for: player in players
    do:
      stand: player.lying_down = false
      forget: player.bed_announced = false

change:
  commands:
    get_up:
      about: Get out of bed, whether lying down or asleep.
      requires:
        in_bed: {that: inherited or player.lying_down}
      do:
        stand: player.lying_down = false

  events:
    wants_to_sleep:
      about: Players hear of a bedtime once a day, through `went_to_bed`, and not each time.
      seen_by: game
      quiet: true
    got_up:
      about: Only the player and those still in bed hear that someone got up.
      seen_by: p for p in connected if p.in_bed or p == player

invariants:
  lying_down_at_home:
    about: Whoever lies in bed is connected and at home.
    for: player in players
    that: not player.lying_down or (player.online and player.place == home)
