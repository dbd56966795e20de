format: 1
name: harbour
about: A small pack with no mistakes. Each broken file is laid over it, or played on it.

day: {starts: 6:00 AM, ends: 2:00 AM}

params:
  toll: {value: 10, min: 0, max: 100, aliases: [HarbourToll]}
  tide_length: {value: 7s, min: 0.001s}
  opens: 8:00 AM
  home_port: {type: place, value: quay}

tables:
  places:
    each: place
    columns: {depth: whole}
    rows:
      quay: {depth: 2}
      lighthouse: {depth: 9}

state:
  world:
    time: {type: time, start: opens}
    foggy: switch
    next_bell: duration or none
  player:
    money: {type: whole, start: 50}
    place: {type: place, start: home_port}
    asleep: switch
  boats:
    each: boat
    size: whole

formulas:
  toll_for: {args: {boat: boat}, is: toll * boat.size}

clocks:
  tide: {every: tide_length, fires: tide_turned}

events:
  tide_turned:
  arrived: {fields: {player: player, place: place}}

commands:
  sail:
    args: {to: place}
    do:
      move: player.place = to
      announce: emit arrived(player, to)

rules:
  charge_toll:
    when: arrived
    do:
      pay: player.money -= toll
