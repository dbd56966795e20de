format: 1
name: winter-rent
about: It takes a setting, a season and an absent player. Then rent overdraws a wallet.
extends: [coop]
params:
  absentees_pay_rent: false
rules:
  collect_rent:
    when: day_started
    for: player in players
    if: absentees_pay_rent and world.season == winter and not player.online
    do: player.money -= 600
