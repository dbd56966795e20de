name: Each player has their own inventory and toolbelt
params: {toolbelt_size: 2}
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.give(wood, 3)
  - expect ana.inventory[wood] == 3 and bo.inventory[wood] == 0
  - ana.equip(axe)
  - refuse ana.equip(axe)
  - ana.equip(hoe)
  - refuse ana.equip(sword)
  - refuse bo.unequip(axe)
  - bo.equip(sword)
  - ana.unequip(axe)
  - expect ana.toolbelt == [hoe] and bo.toolbelt == [sword]
