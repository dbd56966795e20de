format: 1
name: wallets
about: A building block. Money, in one wallet for all or in one each.
excludes:
  coop: "`coop` has wallets of its own. Change those in a variant, or build on the blocks without `coop`."

params:
  separate_wallets: {value: false, about: Whether a new world starts with a wallet for each player.}
  starting_money: {value: 500, min: 0, about: "What the shared wallet starts with, and a newcomer when wallets are separate."}
  currency: {value: g, type: text, about: What follows an amount in messages.}

state:
  world:
    separate_wallets: {type: switch, start: separate_wallets, about: Flip this to split or merge the money.}
  player:
    money: {type: whole, start: starting_money, min: 0, seen_by: owner}

ownership:
  money:
    shared: not world.separate_wallets
    of: [player.money]
    split: evenly
    merge: sum

procedures:
  pay:
    about: Put money into a player's wallet.
    args: {player: player, amount: {type: whole, min: 0}}
    do:
      add: player.money += amount
      announce: emit earned(player, amount)

  charge:
    about: Take money out. It fails if there is too little, so require the amount first.
    args: {player: player, amount: {type: whole, min: 0}}
    do:
      take: player.money -= amount
      announce: emit spent(player, amount)

commands:
  earn:
    about: The game pays the player.
    by: game
    args:
      amount: {type: whole, min: 0}
    do:
      pay: pay(player, amount)

  spend:
    about: The game charges the player.
    by: game
    args:
      amount: {type: whole, min: 0}
    requires:
      can_pay: {that: player.money >= amount, else: "You have only {player.money}{currency}."}
    do:
      pay: charge(player, amount)

  send_money:
    about: Send money to another wallet.
    chat: /send
    args:
      to: player
      amount: {type: whole, min: 1}
    requires:
      separate: {that: not shared(money), else: You all share one wallet.}
      someone_else: {that: to != player, else: You cannot send money to yourself.}
      can_pay: {that: player.money >= amount, else: "You have only {player.money}{currency}."}
    do:
      take: player.money -= amount
      give: to.money += amount
      announce: emit money_sent(player, to, amount)

  split_wallets:
    about: Give each player a wallet of their own, with an even share.
    by: admin
    chat: /wallets split
    requires:
      one_wallet: {that: not world.separate_wallets, else: The wallets are already separate.}
    do:
      flip: world.separate_wallets = true
      announce: emit wallets_split()

  merge_wallets:
    about: Pool the wallets.
    by: admin
    chat: /wallets merge
    requires:
      were_split: {that: world.separate_wallets, else: You all share one wallet.}
    do:
      flip: world.separate_wallets = false
      announce: emit wallets_merged()

events:
  earned:
    fields: {player: player, amount: whole}
    message: "{player} got {amount}{currency}."
    seen_by: p for p in players if shares(p, player, money)
  spent:
    fields: {player: player, amount: whole}
    message: "{player} spent {amount}{currency}."
    seen_by: p for p in players if shares(p, player, money)
  money_sent:
    fields: {player: player, to: player, amount: whole}
    message: "{player} sent {amount}{currency} to {to}."
    seen_by: "[player, to]"
  wallets_split:
    message: The wallet was split.
  wallets_merged:
    message: The wallets were merged.
