commands:
  build:
    args: {id: text, product: product}
    tags: [work]
    chat: /build
    let: {cost: product.price}
    requires:
      new: {that: id not in bots, else: "There is already a bot called {id}."}
      can_pay: {that: player.coins >= cost, else: "That takes {cost}, and you have {player.coins}."}
    do:
      pay: player.coins -= cost
      make: create bots[id] as made with was = product, from = world.shift, owner = player
      was: player.pet = made
  start:
    args: {bot: bot, minutes: {type: whole, min: 1, max: 6000}}
    tags: [work]
    chat: /bot start
    do: bot.done_at = world.minutes + minutes
  replace:
    args: {bot: bot}
    tags: [work]
    do: [player.coins += bot.was.scrap, remove bot]
  send:
    args: {to: player, amount: {type: whole, min: 1}}
    chat: /send
    do: [player.coins -= amount, to.coins += amount, "emit paid(player, to, amount)"]
  note:
    args: {share: number, wait: duration, loud: switch, steps: list of procedure, words: text}
    tags: [talk]
    chat: /note
    do:
      - player.was = words
      - player.known = unique(player.known + steps)
      - if: loud
        do: create meters with rate = share, per = wait
        else: emit whispered(player, words)
  brew: {do: player.tea_at = now + 16.5s}
  pool: {by: admin, args: {pooled: switch}, chat: /pool, do: world.pooled = pooled}
  grant:
    by: game
    args: {goods: map of product to whole}
    do:
      - for: product in goods
        do: player.stock[product] += goods[product]
guards:
  open:
    with: [work]
    let: {hot: world.heat > 90}
    that: not hot
    else: It is too hot to {command}.
  sober: {without: [talk], that: player.was != "tipsy", else: "Go home, {player}."}
change:
  commands:
    join:
      requires:
        room: {that: count(crew) < 3, else: The works are full.}
    leave:
      do: {forget: player.tea_at = none}
  events:
    left: {message: "{player} clocked out."}
