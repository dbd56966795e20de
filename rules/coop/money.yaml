about: Wallets. How they are split and merged is the `money` row of `ownership`.

params:
  starting_money: {value: 500, min: 0, about: "What a farm starts with, and a newcomer when wallets are separate."}
  ledger_size: {value: 50, min: 0, about: Transfers that the ledger keeps.}

state:
  world:
    separate_wallets: switch
    ledger: {type: list of money_sent, about: The latest transfers between wallets.}
  player:
    money: {type: whole, start: starting_money, seen_by: owner}

commands:
  earn:
    about: The game pays the player.
    by: game
    args:
      amount: {type: whole, min: 0}
    do:
      pay: emit paid(player, amount, "their work")

  spend:
    about: The game charges the player.
    by: game
    args:
      amount: {type: whole, min: 0}
    requires:
      can_pay: {that: player.money >= amount, else: "You have only {player.money}g."}
    do:
      pay: player.money -= amount

  split_wallets:
    about: Give each player a wallet of their own, with an even share.
    chat: /wallets split
    requires:
      one_wallet: {that: shared(money), else: The wallets are already separate.}
    do:
      split: emit wallets_split()

  merge_wallets:
    about: Pool the wallets again.
    chat: /wallets merge
    requires:
      were_split: {that: world.separate_wallets, else: The wallets have not been split.}
    do:
      merge: emit wallets_merged()

  send_money:
    about: Send money to another wallet.
    chat: /send
    args:
      to: player
      amount: {type: whole, min: 1}
    requires:
      separate: {that: not shared(money), else: You all share one wallet.}
      someone_else: {that: to != player, else: You cannot send money to yourself.}
      can_pay: {that: player.money >= amount, else: "You have only {player.money}g."}
    do:
      take: player.money -= amount
      give: to.money += amount
      announce: emit money_sent(player, to, amount)

events:
  paid:
    about: Emit this to make a payout.
    fields: {player: player, amount: whole, source: text}
    message: "{player} got {amount}g from {source}."
    seen_by: p for p in players if shares(p, player, money)
  wallets_split:
    message: The wallet was split.
  wallets_merged:
    message: The wallets were merged.
  money_sent:
    fields: {player: player, to: player, amount: whole}
    message: "{player} sent {amount}g to {to}."

rules:
  pay_out:
    when: paid
    do:
      add: player.money += amount

  separate_the_wallets:
    when: wallets_split
    do:
      flip: world.separate_wallets = true

  join_the_wallets:
    when: wallets_merged
    do:
      flip: world.separate_wallets = false

  keep_the_ledger:
    when: money_sent
    do:
      record: world.ledger = latest(world.ledger + event, ledger_size)

invariants:
  no_negative_money:
    about: No wallet goes into debt.
    for: player in players
    that: player.money >= 0
