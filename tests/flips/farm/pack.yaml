format: 1
name: own-farms
about: Each player works only what they made.
extends: [coop]
change:
  ownership:
    farm: {shared: false}
