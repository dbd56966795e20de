about: Coming back. To add a line to the summary, add a tally and a field of `welcome_back` that reads it.

tallies:
  mornings_missed:
    for: absentee in players
    when: morning
    if: not absentee.online
    restart_when: welcome_back
    seen_by: owner

  money_missed:
    about: Payouts into the wallet that they use.
    for: absentee in players
    when: paid
    if: not absentee.online and shares(absentee, player, money)
    add: amount
    restart_when: welcome_back
    seen_by: owner

  harvests_missed:
    for: absentee in players
    when: harvested
    if: not absentee.online
    restart_when: welcome_back
    seen_by: owner

  mail_missed:
    for: absentee in players
    when: letter_arrived
    if: not absentee.online and shares(absentee, player, mail)
    restart_when: welcome_back
    seen_by: owner

events:
  welcome_back:
    fields:
      player: player
      days: {is: player.mornings_missed}
      money_earned: {is: player.money_missed}
      crops_harvested: {is: player.harvests_missed}
      mail: {is: player.mail_missed}
    message: >-
      Welcome back, {player}. Days away: {days}. Earned: {money_earned}g.
      Crops harvested: {crops_harvested}. Letters: {mail}.
    seen_by: player

rules:
  come_back_rested:
    about: Back on a later day, a player starts at home, rested.
    when: joined
    if: player.mornings_missed > 0
    do:
      go_home: player.place = home
      forget: player.bedtime = none
      rest:
        if: not any(shares(player, other, vitals) for other in connected - player)
        do:
          energy: player.energy = player.max_energy
          health: player.health = player.max_health

  greet:
    when: joined
    if: not first_time
    do:
      summary: emit welcome_back(player)
