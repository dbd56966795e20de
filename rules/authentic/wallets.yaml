about: Only the admin splits or merges wallets, and it happens overnight.

state:
  world:
    split_tonight: {type: switch, about: The wallet will be split after tonight's payout.}
    merge_tonight: {type: switch, about: The wallets will be merged after tonight's payout.}

events:
  split_ordered:
    about: The admin asked for separate wallets.
    message: The wallet will be split tonight.
  merge_ordered:
    about: The admin asked for one wallet.
    message: The wallets will be merged tonight.

rules:
  change_wallets:
    about: Wallets are split or merged after the night's payout.
    before: show_summary
    do:
      split:
        if: world.split_tonight
        do: [world.split_tonight = false, emit wallets_split()]
      merge:
        if: world.merge_tonight
        do: [world.merge_tonight = false, emit wallets_merged()]

change:
  commands:
    split_wallets:
      about: The admin has the wallet split tonight.
      by: admin
      requires:
        not_ordered: {that: not world.split_tonight, else: The wallet will already be split tonight.}
      do:
        split: [world.split_tonight = true, emit split_ordered()]
    merge_wallets:
      about: The admin has the wallets merged tonight.
      by: admin
      requires:
        not_ordered: {that: not world.merge_tonight, else: The wallets will already be merged tonight.}
      do:
        merge: [world.merge_tonight = true, emit merge_ordered()]

  ownership:
    money:
      about: Odd coins are lost when the wallet is split.
      split: floor(total / count(players))

invariants:
  wallets_change_by_morning:
    about: No order to split or merge outlasts the night's payout.
    that: not world.overnight or not (world.split_tonight or world.merge_tonight)
