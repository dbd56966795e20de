format: 1
name: overeating
about: Food can take energy past its maximum.
extends: [coop]
change:
  commands:
    eat:
      do:
        restore: player.energy += item.energy
