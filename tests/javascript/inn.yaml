params:
  room_price: {value: 5, min: 0, about: What a night costs.}
  tip: 12.5%
tables:
  dishes:
    about: What the kitchen serves.
    each: dish
    columns:
      price: {type: whole, about: In coins.}
    rows:
      stew: {price: 3}
      pie: {price: 4}
state:
  world:
    oil: {type: whole, start: 2, min: 0, max: 9, about: Pints in the lamp.}
  player:
    coins: {type: whole, start: 10, was: gold}
    secret: {type: text, seen_by: owner}
    eaten: map of dish to whole
    scores: map of text to whole
    nights: {is: floor(player.coins / room_price)}
    luck: {is: 1 / player.coins}
  guests:
    each: guest
    likes: dish
clocks:
  wick: {every: 1s, fires: burned}
meters:
  ale: {start: 10, min: 0, rate: -1, per: 4s}
formulas:
  bill:
    about: With the tip.
    args: {dish: dish, count: whole}
    is: dish.price * count * (1 + tip)
  purse: {args: {player: player}, is: player.coins}
  taste: {args: {guest: guest}, is: guest.likes}
  hour: real.hour
  roll: chance(50%)
events:
  burned:
  paid:
    about: Someone paid.
    fields: {player: player, amount: {type: whole, about: In coins.}}
    message: "{player} paid {amount}."
    seen_by: player
rules:
  use_oil: {when: burned, do: world.oil -= 1}
commands:
  refill: {do: world.oil = 9}
  earn: {args: {amount: whole}, do: player.coins += amount}
  whisper: {args: {words: text}, do: player.secret = words}
  score: {args: {scores: map of text to whole}, do: player.scores = scores}
  lodge: {args: {id: text, likes: dish}, do: "create guests[id] with likes = likes"}
  evict: {args: {guest: guest}, do: remove guest}
  order:
    about: Have a dish brought.
    args:
      dish: {type: dish, about: From the menu.}
    requires:
      can_pay: {that: player.coins >= dish.price, else: You cannot pay for that.}
    do:
      pay: player.coins -= dish.price
      eat: player.eaten[dish] += 1
      tell: emit paid(player, dish.price)
view:
  stamp: "{world.wick} bells"
  status:
    lamp: "{world.oil} pints"
