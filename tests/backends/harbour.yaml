# The fixed part of the packs that cases.py makes: a field of each type, and rules that set one another off.
day: {starts: 6:00 AM, ends: 2:00 AM}
params:
  fare: 3
  share: 10%
  pace: 0.7s
tables:
  colours:
    each: colour
    columns:
      rank: whole
      worth: {default: 1.5}
      likes: {type: list of colour, default: []}
    rows:
      red: {rank: 2, worth: 1/3, likes: [blue, green]}
      blue: {rank: -1}
      green: {rank: 2, worth: -0.25, likes: [green]}
curves:
  slope: {points: [[-2, 1], [0, 0], [fare, 50%], [fare, 2], [20, -1/3]]}
  delay: {points: [[6:00 AM, 1s], [6:00 PM, 2.5s], [1:00 AM, 0s]]}
state:
  world:
    n: {type: whole, start: -7}
    edge: {type: whole, start: 9007199254740991}  # the last before floats skip some
    level: {type: whole, start: 4, min: -5, max: 20}
    x: {type: number, start: 1/3}
    price: {type: decimal(2), start: -1.25}
    span: {type: duration, start: 1.5s}
    time: {type: time, start: 11:00 PM}
    word: {type: text, start: a}
    open: switch
    flag: {type: colour, start: blue}
    spare: {type: whole or none, max: 50}
    tip: {type: decimal(1) or none, start: 0.5}
    captain: player or none
    flagship: boat or none
    mascot: colour or player or none
    numbers: {type: list of whole, start: [3, -1, 2, 3]}
    prices: {type: list of decimal(2), start: [0.5, 1.25]}
    convoy: list of boat
    stock: {type: map of colour to whole, start: {red: 2, green: 5}}
    odds: {type: map of colour to number, start: {blue: 1/3, red: 0.5}}
    marks: {type: map of text to (whole or none), start: {a: 0}}
    berths: map of whole to boat
    rings: list of rang
  player:
    coins: {type: whole, start: 10, min: 0}
    rich: {is: player.coins > 12}
  boats:
    each: boat
    size: {type: whole, start: 1, min: -20, max: 20}
    paint: {type: colour, start: red}
    tow: boat or none
    due: whole or none
    load: {is: boat.size * boat.paint.worth}
ownership:
  purse: {shared: world.open, of: [player.coins, player.vigour], split: evenly, merge: sum}
formulas:
  crew: p for p in players if p.online
  roll: {args: {sides: whole}, is: pick(1..(1 + sides mod 6))}
clocks:
  bell: {every: 2s, fires: rang, stops_if: {closed: not world.open and world.level > 9}}
  wear: {for: boat in boats, follows: bell, speed: abs(boat.size) / 3}
meters:
  tide:
    start: 2
    min: -3
    max: 9 + abs(world.level)
    rate: if real.second mod 10 < 6 then 1.5 else -7/3
    per: pace
  vigour: {for: p in players, start: 8, min: 0, max: 30, rate: -1/3, per: 1s, stops_if: {low: world.tide < 0}}
  rust: {for: boat in boats, max: 5, rate: boat.size / 7, follows: bell}
timers:
  service: {for: boat in boats, at: due, clock: wear, fires: worn}
tallies:
  trips: {for: p in players, when: sailed, if: p == player}
events:
  rang: {fields: {at: {is: world.time}, price: {is: world.price}}, message: "It rang at {at}."}
  worn: {fields: {boat: boat}}
  sailed:
    fields: {player: player, toll: number}
    message: "{player} paid {toll} of {player.coins}."
    seen_by: player
rules:
  remember: {when: rang, do: "world.rings = latest(world.rings + event, 2)"}
  scrap: {when: worn, do: remove boat}
  promote: {for: p in players, whenever: p.rich, do: world.captain = p}
  notice: {for: number in world.numbers, whenever: number > world.n, do: world.price += 0.01}
  tire: {for: p in players, whenever: "min(p.vigour, slope(world.tide) * 9) < 3", do: p.vigour += 1}
  flood: {whenever: "floor(world.tide) > sum(b.rust + b.wear for b in boats)", do: world.price -= 0.01}
procedures: {}
commands:
  launch: {args: {id: text}, do: "create boats[id] with size = count(boats) + 2, owner = player"}
