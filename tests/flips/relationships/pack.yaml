format: 1
name: one-household
about: All players have the same friends and spouse.
extends: [coop]
change:
  ownership:
    relationships: {shared: true}
