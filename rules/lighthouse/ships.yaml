about: The ships that pass each night. With no light to steer by, only the tide can save them.

tables:
  ships:
    each: ship
    columns:
      title: text
      passes: {type: time, about: On the hour or the half hour.}
      draught: {type: whole, min: 0, about: Feet of water that she needs.}
    rows:
      mail_packet: {title: Punctual, passes: 9:00 PM, draught: 7}
      collier: {title: Black Pudding, passes: 12:30 AM, draught: 11}
      herring_boat: {title: Second Breakfast, passes: 3:30 AM, draught: 4}

state:
  world:
    aground: {type: list of ship, about: The ships that sit on the reef.}
  player:
    thanks: {type: whole, about: Ships that passed by the light on their watch.}

events:
  passed_by_the_light:
    fields: {ship: ship}
    message: The {ship.title} sees the light and sounds her horn.
  scraped_over:
    fields: {ship: ship}
    message: The {ship.title} crosses the reef in the dark, and never knows her luck.
  ran_aground:
    fields: {ship: ship}
    message: The {ship.title} runs aground. Her captain can be heard from the tower.

rules:
  meet_the_reef:
    when: bell
    for: ship in ships
    if: ship.passes == world.time
    do:
      by_the_light:
        if: world.lit
        do: emit passed_by_the_light(ship)
      by_luck:
        if: not world.lit and world.tide >= ship.draught
        do: emit scraped_over(ship)
      not_at_all:
        if: not world.lit and world.tide < ship.draught
        do: emit ran_aground(ship)

  thank_the_keeper:
    when: passed_by_the_light
    if: world.keeper != none
    do:
      thank: world.keeper.thanks += 1

  sit_on_the_reef:
    when: ran_aground
    do:
      strand: world.aground += ship
