format: 1
name: double-input
about: Collecting from a machine uses up its input again.
extends: [coop]
change:
  commands:
    collect:
      do:
        gather: player.inventory[id.recipe.input] -= 1000000
