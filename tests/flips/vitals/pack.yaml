format: 1
name: one-body
about: All players draw on the same energy and health.
extends: [coop]
change:
  ownership:
    vitals: {shared: true}
