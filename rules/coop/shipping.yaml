about: The shipping bin. Selling it is one of the overnight steps.

state:
  shipments:
    about: What lies in the bin. Each has a number for its id.
    each: shipment
    item: item
    count: whole

formulas:
  takings:
    about: What one player's shipments are worth. Those with no owner count for the first player.
    args: {player: player}
    is: sum(s.item.sell * s.count for s in shipments if (s.owner otherwise first(players)) == player)

commands:
  ship:
    about: Put items in the shipping bin, to be sold overnight.
    args:
      item: item
      count: {type: whole, min: 1}
    requires:
      has_them:
        that: player.inventory[item] >= count
        else: You have only {player.inventory[item]} {item}.
    do:
      take: player.inventory[item] -= count
      put: create shipments with item = item, count = count, owner = player
      announce: emit shipped(player, item, count)

  take_back:
    about: Take a shipment out of the bin before it is sold.
    args: {id: shipment}
    do:
      gather: player.inventory[id.item] += id.count
      clear: remove id

events:
  shipped:
    fields: {player: player, item: item, count: whole}
    quiet: true
