format: 1
name: own-chests
about: Only whoever placed a chest can use it.
extends: [coop]
change:
  ownership:
    chests: {shared: false}
