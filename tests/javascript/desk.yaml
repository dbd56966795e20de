# Takes an argument of every type, and tells what it got. No shipped pack takes them all.
day: {starts: 6:00 AM, ends: 2:00 AM}
params:
  huge: 9007199254740993
  third: 1/3
  opens: 9:30 AM
  prices: {type: map of text to number, value: "{'10': 0.5, '__proto__': 2, '9': 1/7}"}
tables:
  inks: {each: ink, columns: {cost: {default: 0.1}}, rows: {10: {}, 9: {cost: 2/3}, constructor: {}, 𐐨: {}, café: {}}}
state:
  world:
    total: number
    ledger: map of text to number
    secret: {type: text, seen_by: game}
    last: noted or none
  player:
    diary: {type: list of text, seen_by: owner}
    share: {is: 1 / count(player.diary)}
  pens: {each: pen, ink: {type: ink, start: café}, mark: {type: whole, seen_by: owner}}
  pins: {each: pin}
ownership:
  stationery: {of: [pens], shared: world.total > 50}
formulas:
  part: {args: {n: whole, of: number}, is: n / of}
  label: {args: {who: player, what: text, at: time}, is: '"{who} {what} {at}"'}
view:
  heading: "{world.total} on {real.day_of_month}.{real.month}.{real.year}"
  status: {secret: "{world.secret}", pens: "{count(pens)} pens"}
events:
  counted:
    fields: {n: whole, x: number, price: decimal(2), span: duration, at: time}
    message: "{n}, {x}, {price}, {span} at {at}"
  noted:
    fields: {player: player, words: text, flag: switch, ink: ink or none}
    message: "{words}: {flag}, {ink}"
    seen_by: player
  listed:
    fields: {inks: list of ink, odds: map of ink to number, marks: map of whole to text, what: ink or pen or player}
    message: "{inks}; {odds}; {marks}; {what}"
rules:
  keep: {when: noted, do: world.last = event}
commands:
  whole: {args: {n: whole}, do: "emit counted(n, n / 2, n, n * 1ms, opens)"}
  number: {args: {x: number}, do: ["emit counted(round(x), x, 0, 0s, opens)", world.total += round(x) mod 30 - 9]}
  price: {args: {price: {type: decimal(2), min: -5, max: 99.99}}, do: "emit counted(0, price, price, 0s, opens)"}
  span: {args: {span: duration}, do: "emit counted(0, span / 1s, 0, span, opens)"}
  time: {args: {at: time}, do: "emit counted(at - opens, 0, 0, 0s, at)"}
  note:
    args: {words: text, flag: switch, ink: ink or none}
    do:
      - emit noted(player, words, flag, ink)
      - player.diary = latest(player.diary + words, 3)
      - world.ledger[words] += third
      - world.secret = words
  list:
    args: {some: list of ink, odds: map of ink to number, marks: map of whole to text, what: ink or pen or player}
    do: emit listed(some, odds, marks, what)
  buy: {args: {id: text}, do: ["create pens[id] with owner = player, mark = pick(1..huge mod 1000)", create pins]}
  lend: {args: {pen: pen, to: player}, do: pen.owner = to}
  lose: {args: {pen: pen}, do: remove pen}
  audit: {by: admin, do: world.total = 0}
