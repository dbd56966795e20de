state:
  world:
    pooled: switch
    time: {type: time, start: opens}
    shift: {type: shift, start: starts_at}
    heat: decimal(2)
    real: {type: number, start: 1/3}
    queue: list of product
    ledger: list of paid
    praised: player or product or none
    secret: {type: whole, start: 7, seen_by: game}
    hint: {is: world.secret mod 2, seen_by: all}
  player:
    coins: {type: whole, start: starting_coins, min: 0, max: 1000000, seen_by: owner}
    was: text
    stock: map of product to whole
    known: list of procedure
    best: whole
    fastest: {type: whole, start: 99}
    badge: product or none
    tips: whole
    pet: bot or none
    tea_at: duration or none
    rich: {is: player.coins > 1000}
  bots:
    each: bot
    was: product
    from: shift or none
    tries: whole
    done_at: whole or none
    busy: {is: bot.done_at != none}
  meters: {each: meter, rate: number, per: {type: duration, start: 1m}}
ownership:
  purse: {of: [player.coins], shared: world.pooled, split: evenly, merge: sum}
  skills:
    of: [player.known, player.best, player.fastest, player.badge]
    shared: world.pooled
    split: {known: copy, best: copy, fastest: copy, badge: first}
    merge: {known: union, best: max, fastest: min, badge: first}
  jar: {of: [player.tips], shared: world.pooled, split: floor(total / 3), merge: sum(amounts) + 1}
  store: {of: [player.stock], shared: world.pooled, split: evenly, merge: sum}
  floor_plan: {of: [bots], shared: false}
  gauges: {of: [meters, world.heat], shared: true}
clocks:
  hours:
    every: hour_length
    speed: if world.shift == late then 2 else 1
    stops_if: {nobody_is_here: count(crew) == 0}
    fires: struck
  minutes: {follows: hours, speed: 60}
  worked:
    for: player in players
    every: hour_length / 3
    stops_if: {away: not player.online}
    seen_by: owner
  age: {for: bot in bots, every: hour_length * 7, fires: aged}
  days: {about: Only rules move it.}
timers:
  job: {for: bot in bots, at: done_at, clock: minutes, fires: finished}
  tea: {for: player in players, at: tea_at, fires: brewed}
