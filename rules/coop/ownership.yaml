about: >
  What is shared and what is per player. Flip a row by changing its `shared`; no rule has to change.
  `split` and `merge` say what becomes of the values if a row flips in a world that is being played.

ownership:
  farm:
    shared: true
    of: [tiles, crops, objects, machines, buildings]

  chests:
    shared: true
    of: [containers]

  money:
    shared: not world.separate_wallets
    of: [player.money]
    split: evenly
    merge: sum

  calendar:
    about: This row cannot be flipped, since all players live in the same day.
    shared: true
    of: [world.day, world.season, world.year, world.weather, world.festival]

  mine:
    shared: true
    of: [player.elevator_floor]
    split: copy
    merge: max

  collections:
    shared: true
    of: [player.collection, player.museum, player.bundles]
    split: copy
    merge: union

  shipping_bin:
    about: Shared or not, the one who shipped a thing is the one who is paid.
    shared: true
    of: [shipments]

  inventory:
    shared: false
    of: [player.inventory, player.toolbelt]
    split: {inventory: evenly, toolbelt: copy}
    merge: {inventory: sum, toolbelt: union}

  vitals:
    shared: false
    of: [player.energy, player.max_energy, player.health, player.max_health]
    split: copy
    merge: max

  skills:
    shared: false
    of: [player.experience, player.professions]
    split: copy
    merge: {experience: max, professions: union}

  relationships:
    shared: false
    of: [player.friendship, player.spouse]
    split: {friendship: copy, spouse: first}
    merge: {friendship: max, spouse: first}

  mail:
    shared: false
    of: [player.mailbox]
    split: copy
    merge: union

  cabin:
    shared: false
    of: [player.cabin_level]
    split: copy
    merge: max

  recipes:
    shared: false
    of: [player.recipes]
    split: copy
    merge: union
