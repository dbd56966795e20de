format: 1
name: unlucky-date
about: A division by zero on the morning of fall 17, and on no other.
extends: [coop]
state:
  world:
    omen: whole
rules:
  read_the_omens:
    when: day_started
    if: world.season == fall
    do: world.omen = floor(100 / (world.day - 17))
