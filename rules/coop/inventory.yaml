about: What a player carries. The tools are illustrative.

params:
  toolbelt_size: {value: 3, min: 0, about: Tools that fit on the toolbelt.}

tables:
  tools:
    each: tool
    rows: [hoe, watering_can, axe, pickaxe, sword]

state:
  player:
    inventory: {type: map of item to whole, seen_by: owner}
    toolbelt: {type: list of tool, seen_by: owner}

commands:
  give:
    about: The game hands the player something.
    by: game
    args:
      item: item
      count: {type: whole, min: 1}
    do:
      add: player.inventory[item] += count

  equip:
    about: Put a tool on the toolbelt.
    args: {tool: tool}
    requires:
      not_yet: {that: tool not in player.toolbelt, else: "The {tool} is already on the toolbelt."}
      room: {that: count(player.toolbelt) < toolbelt_size, else: The toolbelt is full.}
    do:
      add: player.toolbelt += tool

  unequip:
    about: Take a tool off the toolbelt.
    args: {tool: tool}
    requires:
      equipped: {that: tool in player.toolbelt, else: "The {tool} is not on the toolbelt."}
    do:
      take_off: player.toolbelt -= tool

invariants:
  no_negative_items:
    about: Nobody carries less than none of anything.
    for: player in players
    that: all(player.inventory[item] >= 0 for item in player.inventory)
