events:
  struck: {quiet: true}
  closed: {message: "The works closed at {world.time}, with {{heat}} {world.heat}."}
  aged: {fields: {bot: bot}, seen_by: game, message: "{bot} is {bot.age}."}
  brewed: {fields: {player: player}, message: "Tea for {player}, {now} in.", seen_by: player}
  finished:
    fields: {bot: bot, was: {is: bot.was}}
    message: "{bot} made a {was}."
  paid:
    fields: {from: player, to: player, amount: whole}
    message: "{from} sent {amount} coin{if amount == 1 then '' else 's'} to {to}."
    seen_by: "[from, to]"
  whispered: {fields: {player: player, words: text}, message: "You mutter: {words}", seen_by: player}
  went_broke: {fields: {player: player}, message: "{player} is short."}
rules:
  tick:
    when: struck
    do:
      move: world.time += 60
      warm: world.heat = clamp(world.heat + 10 / 3 * wear(world.hours mod 11), 0, 80)
  close:
    when: struck
    if: world.time >= 2:00 AM
    do:
      say: emit closed()
      reopen: world.time = opens
      count: world.days += 1
      fresh: restart world.hours
      keep: checkpoint
  reroll:
    when: [started, closed]
    do:
      shift: world.shift = if world.days == 0 and world.time == opens then starts_at else pick(cog.odds)
      queue: world.queue = shuffle(products)
  cool: {when: closed, before: reroll, do: world.heat *= 1 - rate}
  replace:
    when: finished
    let: {maker: bot.owner}
    if: maker != none and chance(70%)
    do:
      - maker.stock[was] += pick(1..4)
      - world.praised = maker
    else: [bot.tries += 1, world.praised = was]
  was: {when: finished, after: replace, do: world.real = world.real * 2 / 3 + rate}
  keep_books: {when: paid, do: "world.ledger = latest(world.ledger + event, 2)"}
  warn: {for: player in players, whenever: player.coins < 100, do: emit went_broke(player)}
  rust: {for: bot in bots, whenever: bot.age >= 2, do: bot.from = none}
  hush: {whenever: world.pooled, do: world.secret += 1}
tallies:
  checks: {for: worker in players, when: commanded, if: worker == player, restart_when: went_broke}
  turnover: {when: paid, add: amount * rate, type: number, seen_by: game}
invariants:
  solvent: {for: player in players, that: player.coins >= 0}
  cool_enough: world.heat <= 100
  onward: {never_falls: world.days}
view:
  heading: "Day {world.days + 1}, {world.shift} shift"
  stamp: "{world.time}"
  days: world.days
  status:
    bots: "Bots: {count(bots)}"
    idle: {if: count(stopped(world.hours)) > 0, text: "Stopped: {stopped(world.hours)}."}
  steps: [closed]
