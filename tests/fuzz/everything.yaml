day: {starts: opens, ends: 2:00 AM}
params:
  opens: 6:00 AM
  fare: {value: 3, min: 0, max: 10, aliases: [Fare]}
  share: 10%
  pace: 2s
  best: {type: colour, value: red}
tables:
  colours:
    each: colour
    columns:
      worth: {default: 1.5}
      likes: {type: list of colour, default: []}
    rows:
      red: {worth: 2, likes: [blue]}
      blue:
curves:
  slope: {points: [[0, 0], [fare, 50%], [20, 1]]}
state:
  world:
    n: {type: whole, start: 4, min: -100}
    x: {type: number, start: 1/3}
    price: decimal(2)
    span: {type: duration, start: 1.5s}
    time: {type: time, start: opens}
    name: {type: text, start: dock}
    open: switch
    captain: player or none
    mixed: colour or player or none
    numbers: {type: list of whole, start: [3, 1, 2]}
    stock: {type: map of colour to number, start: {red: 2}}
    rings: list of rang
  player:
    coins: {type: whole, start: 10, seen_by: owner}
    rich: {is: player.coins > 5}
  boats:
    each: boat
    size: whole
    tow: boat or none
    due: whole or none
ownership:
  purse: {shared: world.open, of: [player.coins, player.vigour], split: evenly, merge: sum}
  fleet: {shared: false, of: [boats]}
formulas:
  crew: p for p in players if p.online
  twice: {args: {n: number}, is: n * 2}
clocks:
  bell: {every: pace, fires: rang, stops_if: {empty: count(crew) == 0}}
  wear: {for: boat in boats, follows: bell, speed: boat.size / 2}
meters:
  tide: {start: 1, min: 0, max: fare + world.n, rate: if real.second < 4 then 2 else -0.5, per: pace}
  vigour:
    for: p in players
    start: 8
    min: 0
    rate: if p.vigour > 6 then -1 else -1/3
    per: 1s
    stops_if: {away: not p.online, calm: world.tide < 2}
    seen_by: owner
  rust: {for: boat in boats, max: 5, rate: 1.5^boat.size, follows: bell}
timers:
  service: {for: boat in boats, at: due, clock: wear, fires: worn}
tallies:
  trips: {for: p in players, when: sailed, if: p == player, add: 1, restart_when: left}
guards:
  solvent: {with: [trade], that: player.coins >= 0, else: Pay up.}
procedures:
  charge:
    args: {who: player, amount: whole}
    if: amount > 0
    let: {rest: who.coins - amount}
    do: [who.coins = rest, who.vigour -= 1]
    else: checkpoint
commands:
  sail:
    tags: [trade]
    chat: /sail
    let: {cost: fare + 1}
    requires:
      can_pay: {that: player.coins >= cost, else: "That costs {cost}."}
    do:
      pay: charge(player, cost)
      launch: create boats with size = 2, owner = player, due = 1
      tell: emit sailed(player)
events:
  rang: {fields: {at: {is: world.time}}, quiet: true}
  sailed: {fields: {player: player}, message: "{player} sailed.", seen_by: player}
  worn: {fields: {boat: boat}}
rules:
  pass_time:
    when: rang
    do:
      - world.time += 10
      - world.rings = latest(world.rings + event, 2)
      - if: chance(share)
        do: world.open = not world.open
        else: checkpoint
  scrap: {when: worn, do: remove boat}
  reward: {after: pass_time, for: p in crew sorted by p.coins, let: {gift: floor(slope(p.coins) * 4)}, do: p.coins += gift}
  promote: {for: p in players, whenever: p.rich, do: world.captain = p}
  refit: {for: boat in boats, whenever: boat.size < 3, do: boat.size += 1}
  tire: {for: p in players, whenever: floor(p.vigour) <= world.tide * 2 and now > 1s, do: p.vigour += 1}
invariants:
  in_credit: {for: p in players, that: p.coins >= 0}
  onward: {never_falls: world.bell}
view:
  heading: "At {world.name}"
  stamp: "{world.time}"
  days: world.bell
  status: {waiting: {if: not world.open, text: "Stopped by {stopped(world.bell)}"}}
  steps: [rang]
