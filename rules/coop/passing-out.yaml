about: The penalty for being awake when the day ends. The energy that it costs is a matter of recovery.

params:
  pass_out_share: {value: 10%, min: 0%, max: 100%, about: Share of the wallet that passing out costs.}
  pass_out_cap: {value: 1000, min: 0, about: The most that passing out can cost.}

formulas:
  fee_cap:
    args: {player: player}
    is: pass_out_cap
  pass_out_fee:
    args: {player: player}
    is: min(floor(player.money * pass_out_share), fee_cap(player))

events:
  passed_out:
    fields: {player: player, fee: whole}
    message: "{player} passed out{if fee > 0 then ' and lost {fee}g' else ''}."

rules:
  pass_out:
    about: Players pay one after another, in order of first joining, before the shipping payout.
    when: day_over
    for: player in present
    if: not player.asleep
    let:
      fee: pass_out_fee(player)
    do:
      pay: player.money -= fee
      announce: emit passed_out(player, fee)
