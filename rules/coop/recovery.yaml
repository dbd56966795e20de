about: How rested a player wakes.

curves:
  rest:
    about: Share of energy and health on waking, by bedtime. Passing out is going to bed as the day ends.
    points:
      - [midnight, 100%]
      - [day_ends, 50%]

formulas:
  midnight:
    about: 12:00 AM, unless the day ends sooner.
    is: min(24:00, day_ends)
  share_rested:
    args: {player: player}
    is: rest(player.bedtime otherwise day_starts)
  waking_energy:
    args: {player: player}
    is: floor(player.max_energy * share_rested(player))
  waking_health:
    args: {player: player}
    is: floor(player.max_health * share_rested(player))

events:
  woke:
    fields: {player: player}
    message: "{player} woke with {player.energy} energy and {player.health} health."
    seen_by: player
