format: 1
name: own-bins
about: Each player has a shipping bin.
extends: [coop]
change:
  ownership:
    shipping_bin: {shared: false}
