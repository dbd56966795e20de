format: 1
name: survival-bots
about: Three simulated campers for the lab.
extends: [survival]

params:
  reaction_time: {value: 10s, min: 0.001s, about: Real time between the looks of `careful` and `reckless`.}
  careful_eats_at: {value: 60, min: 0, about: The hunger below which `careful` eats.}
  careful_rations: {value: 2, min: 0, about: Rations that `careful` keeps in store.}
  careful_fire: {value: 60, min: 0, about: "Game minutes of fire at which `careful` chops, from dusk on."}
  reckless_eats_at: {value: 20, min: 0, about: The hunger below which `reckless` looks for food.}
  reckless_chops_at: {value: 30, min: 0, about: The warmth below which `reckless` lights a fire.}
  casual_eats_at: {value: 40, min: 0, about: The hunger below which `casual` eats.}
  casual_hours: {value: [8, 20], type: list of whole, about: The hours of the real day at which `casual` comes.}
  casual_minutes: {value: 30, min: 1, max: 60, about: Real minutes for which `casual` stays.}
  casual_quickest: {value: 30s, min: 0.001s, about: The shortest real time between the looks of `casual`.}
  casual_slowest: {value: 3m, min: 0.001s, about: The longest real time between the looks of `casual`.}
  casual_actions: {value: 10, min: 1, about: The most that `casual` does at one look.}

formulas:
  next_to_spoil: r for r in rations sorted by r.spoils_at otherwise 0
  casual_is_free: real.hour in casual_hours and real.minute < casual_minutes

# At each look a bot sends the first of its tries that applies and is accepted.
bots:
  careful:
    about: Eats early, keeps food in store, has a fire going from dusk, and sleeps through the night.
    every: reaction_time
    tries:
      arrive: {if: not player.online, send: join()}
      eat: {for: ration in next_to_spoil, if: player.hunger < careful_eats_at, send: eat(ration)}
      sleep: {send: sleep()}
      chop: {if: world.phase != day and world.fire <= careful_fire, send: chop()}
      forage: {if: world.phase == day and count(rations) < careful_rations, send: forage()}

  reckless:
    about: Runs everywhere and never sleeps. It sees to food and fire only when it is nearly too late.
    every: reaction_time
    tries:
      arrive: {if: not player.online, send: join()}
      eat: {for: ration in rations, if: player.hunger < reckless_eats_at, send: eat(ration)}
      forage: {if: player.hunger < reckless_eats_at, send: forage()}
      chop: {if: player.warmth < reckless_chops_at and world.fire == 0, send: chop()}
      run: {if: not player.running, send: run(true)}

  casual:
    about: Plays twice in a real day. It gets distracted, forages all day, and may have no stamina left for the fire.
    every: casual_quickest..casual_slowest
    at_most: casual_actions
    tries:
      arrive: {if: casual_is_free and not player.online, send: join()}
      log_off: {if: player.online and not casual_is_free, send: leave()}
      eat: {for: ration in rations, if: player.hunger < casual_eats_at, send: eat(ration)}
      sleep: {send: sleep()}
      chop: {if: world.phase != day and world.fire == 0, send: chop()}
      forage: {if: world.phase == day, send: forage()}
