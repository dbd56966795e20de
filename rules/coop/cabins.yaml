about: Each player's cabin.

params:
  cabin_upgrades: {value: 3, min: 0, about: How many times a cabin can be upgraded.}
  cabin_upgrade_cost: {value: 0, min: 0, about: What an upgrade costs. At 0 the price is the game's business.}

state:
  player:
    cabin_level: whole

commands:
  upgrade_cabin:
    about: Make a cabin one level larger. Only its owner can.
    args: {owner: player}
    requires:
      own_cabin: {that: "shares(player, owner, cabin)", else: "Only {owner} can upgrade that cabin."}
      room_to_grow: {that: owner.cabin_level < cabin_upgrades, else: That cabin is as large as it gets.}
      can_pay: {that: player.money >= cabin_upgrade_cost, else: "An upgrade costs {cabin_upgrade_cost}g."}
    do:
      pay: player.money -= cabin_upgrade_cost
      upgrade: owner.cabin_level += 1
