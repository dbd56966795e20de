format: 1
name: one-inventory
about: All players carry the same things.
extends: [coop]
change:
  ownership:
    inventory: {shared: true}
