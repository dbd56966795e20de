format: 1
name: own-elevators
about: Each player opens the elevator's stops for themselves.
extends: [coop]
change:
  ownership:
    mine: {shared: false}
