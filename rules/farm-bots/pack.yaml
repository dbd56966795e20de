format: 1
name: farm-bots
about: Three simulated farmers for the lab, and a stall that sells them seeds.
extends: [coop]

# Where to look:
#   pack.yaml      the bots
#   planning.yaml  what they plant, and what the seeds cost

params:
  chore_time: {value: minute_length * tick_minutes, min: 0.001s, about: Real time between the looks of `careful` and `greedy`.}
  chores_at_once: {value: 5, min: 1, about: The most that a bot does at one look.}
  bots_bedtime: {value: 10:00 PM, about: When `careful` and `casual` go to bed.}
  careful_plots: {value: 20, min: 0, max: 1000, about: The most crops that `careful` tends.}
  careful_savings: {value: 100, min: 0, about: Money that `careful` never spends.}
  greedy_plots: {value: 60, min: 0, max: 1000, about: The most crops that `greedy` tends.}
  casual_plots: {value: 8, min: 0, max: 1000, about: The most crops that `casual` tends.}
  casual_hour: {value: 19, min: 0, max: 23, about: The hour of the real day at which `casual` comes.}
  casual_minutes: {value: 45, min: 1, max: 60, about: Real minutes for which `casual` stays.}
  casual_quickest: {value: 30s, min: 0.001s, about: The shortest real time between the looks of `casual`.}
  casual_slowest: {value: 3m30s, min: 0.001s, about: The longest real time between the looks of `casual`.}

formulas:
  casual_is_free: real.hour == casual_hour and real.minute < casual_minutes

# At each look a bot sends the first of its tries that applies and is accepted.
# `classic` holds the morning until everyone has read a summary or left, so there the bots step out for a moment.
bots:
  careful:
    about: Tends a small field, keeps some savings, and is in bed on time.
    every: chore_time
    at_most: chores_at_once
    tries:
      arrive: {if: not player.online and not world.overnight, send: join()}
      skip_summary: {if: world.overnight, send: leave()}
      go_home: {if: world.time >= bots_bedtime and player.place != home, send: move(home)}
      sleep: {if: world.time >= bots_bedtime, send: sleep()}
      harvest: {for: crop in ripe_crops(player), send: harvest(crop)}
      water: {for: crop in dry_crops(player), send: water(crop)}
      sell: {for: item in produce(player), send: "ship(item, player.inventory[item])"}
      plant: {for: crop in seeds_in_hand(player), send: "plant(free_plot(player), crop)"}
      buy: {for: "crop in worth_buying(player, careful_plots, careful_savings)", send: buy_seeds(crop)}

  greedy:
    about: Spends every coin on a large field, and stays out until it passes out.
    every: chore_time
    at_most: chores_at_once
    tries:
      arrive: {if: not player.online and not world.overnight, send: join()}
      skip_summary: {if: world.overnight, send: leave()}
      go_out: {if: player.place == home, send: move(farm)}
      harvest: {for: crop in ripe_crops(player), send: harvest(crop)}
      water: {for: crop in dry_crops(player), send: water(crop)}
      sell: {for: item in produce(player), send: "ship(item, player.inventory[item])"}
      plant: {for: crop in seeds_in_hand(player), send: "plant(free_plot(player), crop)"}
      buy: {for: "crop in worth_buying(player, greedy_plots, 0)", send: buy_seeds(crop)}

  casual:
    about: Plays for a while each real evening. It has a few plots, gets distracted, and may miss its bedtime.
    every: casual_quickest..casual_slowest
    at_most: chores_at_once
    tries:
      arrive: {if: casual_is_free and not player.online and not world.overnight, send: join()}
      log_off: {if: player.online and (world.overnight or not casual_is_free), send: leave()}
      go_home: {if: world.time >= bots_bedtime and player.place != home, send: move(home)}
      sleep: {if: world.time >= bots_bedtime, send: sleep()}
      harvest: {for: crop in ripe_crops(player), send: harvest(crop)}
      water: {for: crop in dry_crops(player), send: water(crop)}
      sell: {for: item in produce(player), send: "ship(item, player.inventory[item])"}
      plant: {for: crop in seeds_in_hand(player), send: "plant(free_plot(player), crop)"}
      buy: {for: "crop in worth_buying(player, casual_plots, 0)", send: buy_seeds(crop)}
