format: 1
name: works
about: A small whole game, in which players keep robots at work.
day: {starts: opens, ends: 2:00 AM}
params:
  opens: 6:00 AM
  hour_length: {value: 10s, min: 0.1s, max: 1000d, aliases: [pace], about: Real time for one hour.}
  was: 40
  starting_coins: {value: was + 1_060, type: whole, min: 0}
  rate: {value: 12.5%, min: 0%, max: 100%}
  per: 3
  strict: no
  time_zone: {value: '"Harbour"', type: text}
  starts_at: {value: real, type: shift}
tables:
  shifts:
    each: shift
    columns: {hour: whole, day: {default: 1, min: 1, max: 7}, from: time, was: shift or none}
    rows:
      real: {hour: 9, from: 9 AM}
      late: {hour: 18, day: 5, from: "18:30", was: real}
      was: {hour: 25, from: 1:00 AM, was: late, about: After midnight.}
  products:
    each: product
    columns:
      price: &price {type: whole, min: 0}
      scrap: *price
      lasts: {type: duration, default: 1m30s}
      sheet: {type: text, default: plain}
      odds: map of shift to number
      parts: {type: list of product, default: []}
    rows:
      cog: {price: 30, scrap: 1, odds: &usual {real: 75%, late: 25%}}
      spring: {price: 20, scrap: 0, odds: *usual, lasts: 250ms}
      clock: {price: 1200, scrap: 7, odds: {was: 1}, parts: [cog, spring, cog], sheet: gilt}
  procedures: {each: procedure, rows: [oil, polish, rewind]}
curves:
  wear: {points: [[0, 100%], [per, 50%], [per, 40%], [10, 0%]]}
formulas:
  crew: p for p in players if p.online
  worth:
    args: {from: player, bonus: {type: number}}
    let: {goods: "sum(product.price * from.stock[product] for product in from.stock)"}
    is: floor(goods * (1 + bonus))
    type: whole
