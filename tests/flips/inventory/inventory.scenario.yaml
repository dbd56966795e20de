name: With one inventory, a player can use what another picked up
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.give(parsnip_seeds, 1)
  - bo.plant("plot", parsnip)
  - expect ana.inventory[parsnip_seeds] == 0
  - ana.equip(axe)
  - refuse bo.equip(axe)
  - expect bo.toolbelt == [axe]
