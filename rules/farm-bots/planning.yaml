about: What the bots plant, and what the seeds cost. `coop` leaves shops to the game, so a stall stands in for one.

params:
  seed_markup: {value: 2.0, min: 0, about: "What a seed costs, as a multiple of what the shipping bin pays for it."}
  planning_nights: {value: 14, min: 1, about: How far ahead a bot counts a crop's harvests.}

commands:
  buy_seeds:
    about: The game sells the player one seed.
    by: game
    args: {crop: crop_type}
    requires:
      can_pay: {that: player.money >= seed_price(crop), else: "That costs {seed_price(crop)}g."}
    do:
      pay: player.money -= seed_price(crop)
      gather: player.inventory[crop.seeds] += 1

formulas:
  seed_price:
    args: {crop: crop_type}
    is: max(ceil(crop.seeds.sell * seed_markup), 1)

  # The chores. Each bot sees to what it planted itself.
  own_crops:
    args: {player: player}
    is: c for c in crops if c.owner == player
  ripe_crops:
    args: {player: player}
    is: c for c in crops if c.ripe and c.owner == player
  dry_crops:
    args: {player: player}
    is: c for c in crops if not c.watered and c.owner == player
  produce:
    about: The harvest that a player carries.
    args: {player: player}
    is: item for item in player.inventory if any(c.gives == item for c in crop_types)
  seeds_in_hand:
    args: {player: player}
    is: c for c in crop_types if player.inventory[c.seeds] > 0 and can_ripen(c)
  free_plot:
    args: {player: player}
    is: first("{player}-{n}" for n in 1..count(crops) + 1 if "{player}-{n}" not in crops)

  # The choice of a crop. A bot with little money wants a quick return, and one with few plots a large one.
  nights_ahead:
    about: The nights that a bot plans for. It never counts on the next season.
    is: min(planning_nights, days_per_season - world.day)
  can_ripen:
    args: {crop: crop_type}
    is: world.season in crop.seasons and crop.stages <= nights_ahead
  nightly_profit:
    about: What one plant earns over its seed, for each night that it takes up a plot.
    args: {crop: crop_type}
    let:
      regrowths: if crop.regrow == none then 0 else floor((nights_ahead - crop.stages) / crop.regrow)
      nights: crop.stages + regrowths * (crop.regrow otherwise 0)
    is: ((1 + regrowths) * crop.yield * crop.gives.sell - seed_price(crop)) / nights
  worth_buying:
    about: The crops that a player has room and money for. The first earns most if all the rest is planted with it.
    args: {player: player, plots: whole, savings: whole}
    let:
      room: plots - count(own_crops(player))
      budget: player.money - savings
    is: >-
      c for c in crop_types if room > 0 and can_ripen(c) and seed_price(c) <= budget and nightly_profit(c) > 0
      sorted by -nightly_profit(c) * min(room, floor(budget / seed_price(c)))
