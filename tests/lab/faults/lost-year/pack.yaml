format: 1
name: lost-year
about: The year never counts up, so the date goes back after the last day of winter.
extends: [coop]
change:
  rules:
    turn_the_calendar:
      do:
        year: world.year += 0
