about: Waking energy goes by the clock's digits, so the loss for a late night jumps on the hour.

params:
  late_share: {value: 50%, min: 0%, max: 100%, about: "Share of maximum energy, rounded down, that a full late span costs."}
  late_span: {value: 200, min: 1, about: "How far past midnight, written as hhmm, costs the whole late share."}
  exhausted_bonus: {value: 1, min: 0, about: Energy that an exhausted player starts from on top of their share.}

state:
  player:
    gained_a_level: {type: switch, about: They gained a level today., seen_by: owner}

formulas:
  hhmm:
    about: A time as the game writes it. 1:50 AM is 2550.
    args: {time: time}
    is: hour(time) * 100 + minute(time)
  lost_to_lateness:
    about: Energy lost by going to bed past midnight. It is not rounded.
    args: {player: player}
    let:
      past_midnight: max(hhmm(player.bedtime otherwise day_starts) - hhmm(midnight), 0)
    is: floor(player.max_energy * late_share) * past_midnight / late_span
  exhausted_energy:
    about: What an exhausted player wakes with, before lateness.
    args: {player: player}
    is: min(floor(player.max_energy * exhausted_share) + exhausted_bonus, player.max_energy)

rules:
  note_the_level:
    about: A level gained today is remembered until the morning.
    when: level_gained
    for: learner in players
    if: shares(learner, player, skills)
    do:
      note: learner.gained_a_level = true

  forget_the_level:
    about: A level refills energy for one morning only.
    after: wake_players
    for: player in players
    do:
      forget: player.gained_a_level = false

change:
  state:
    player:
      energy: {type: number, about: Energy need not be a whole number.}

  formulas:
    waking_energy:
      about: >-
        A new level refills energy. Otherwise a late bedtime costs up to half,
        and only an exhausted player can wake with less than they had.
      is: >-
        if player.gained_a_level then player.max_energy
        else if player.exhausted then max(exhausted_energy(player) - lost_to_lateness(player), 0)
        else max(player.max_energy - lost_to_lateness(player), player.energy)
    waking_health:
      about: Health is always full in the morning.
      is: max(inherited, player.max_health)
