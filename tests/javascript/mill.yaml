# A little of all that a client reads. Each name with `hush` in it is the game's alone.
params:
  toll: {value: 3, was: fee}
  huge: 9007199254740993
  turn_time: 1h
  hush_odds: {value: 7, seen_by: game, about: Hush now.}
tables:
  grains: {each: grain, columns: {price: number, ripe: time}, rows: {rye: {price: 1.5, ripe: 7:00 AM}, 10: {price: 1/3, ripe: 9:00 AM}}}
  winds: {each: wind, rows: {north: {}, south: {}}}
  hush_table: {each: hush_row, seen_by: game, columns: {hush_column: whole}, rows: {hush_one: {hush_column: 1}}}
state:
  world:
    day: whole
    turns: whole
    running: switch
    notes: list of whole
    stock: map of text to whole
    hush_field: {type: whole, seen_by: game, was: hush_old}
    hush_twice: {is: world.hush_field * 2}
  player:
    coins: {type: whole, start: 10}
    pin: {type: whole, start: 1234, seen_by: owner}
    rich: {is: player.coins > 100}
  sacks: {each: sack, holds: grain}
clocks:
  wheel: {every: turn_time, fires: turned, stops_if: {still: not world.running}}
  age: {every: turn_time, stops_if: {still: not world.running}}
meters:
  pond: {start: 2.5, min: 0, max: 1000000, rate: 1, per: turn_time, stops_if: {still: not world.running}}
  flour: {start: 1, min: 0, rate: 2, follows: wheel}
formulas:
  takings: sum(p.coins for p in players)
  times: {args: {n: whole}, is: n * toll}
  pin_of: {args: {who: player}, is: who.pin}
  hush_formula: hush_odds + 1
view:
  heading: Day {world.day}
  days: world.day
  status: {mill: "{count(sacks)} sacks", hush_line: "{world.hush_field}"}
events:
  turned: {quiet: true}
  noted: {fields: {n: whole}, message: "Note {n}."}
  hush_event: {seen_by: game}
guards:
  solvent: {without: [free], that: player.coins > 0, else: You are broke.}
commands:
  note: {tags: [free], chat: /note, args: {n: whole}, do: [world.notes = world.notes + n, emit noted(n)]}
  pay:
    args: {n: whole}
    requires: {enough: {that: player.coins >= n, else: "You have only {player.coins}."}}
    do: player.coins -= n
  store: {args: {stock: map of text to whole}, do: world.stock = stock}
  fill: {args: {id: text, holds: grain}, do: "create sacks[id] with owner = player, holds = holds"}
  give: {args: {sack: sack, to: player}, do: sack.owner = to}
  burn: {args: {sack: sack}, do: remove sack}
  run: {args: {running: switch}, do: world.running = running}
  sleep: {do: world.day += 1}
  divide: {do: world.day = floor(1 / (world.day - world.day))}
  hush_command: {by: game, requires: {hush_code: {that: world.running, else: Hush.}}, do: emit hush_event()}
rules:
  hush_rule: {when: turned, do: world.turns += 1}
