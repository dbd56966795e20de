format: 1
name: eternal-noon
about: The bells ring on, but no day turns once the lamp has run dry.
extends: [lighthouse]
state:
  world:
    has_run_dry: switch
rules:
  remember_the_dark:
    when: ran_dry
    do: world.has_run_dry = true
change:
  rules:
    turn_the_day: {if: inherited and not world.has_run_dry}
