about: Tilled ground, objects that are set down, and buildings. The buildings are illustrative.

tables:
  building_types:
    each: building_type
    columns:
      cost: {type: whole, min: 0}
    rows:
      silo: {cost: 100}
      well: {cost: 1000}
      shed: {cost: 15000}

state:
  tiles:
    about: Ground that has been tilled.
    each: tile
  objects:
    each: object
    item: item
  buildings:
    each: building
    type: building_type

commands:
  till:
    about: Till a tile of ground.
    args: {id: text}
    requires:
      untilled: {that: id not in tiles, else: "{id} is already tilled."}
    do:
      till: create tiles[id] with owner = player

  flatten:
    about: Undo the tilling of a tile.
    args: {id: tile}
    do:
      flatten: remove id

  place_object:
    about: Set down an item from the inventory.
    args: {id: text, item: item}
    requires:
      free: {that: id not in objects, else: "Something already stands at {id}."}
      has_it:
        that: player.inventory[item] > 0
        else: You have no {item}.
    do:
      take: player.inventory[item] -= 1
      place: create objects[id] with item = item, owner = player

  pick_up:
    about: Take an object into the inventory.
    args: {id: object}
    do:
      gather: player.inventory[id.item] += 1
      clear: remove id

  build:
    about: Pay for a building and put it up.
    args: {id: text, building: building_type}
    requires:
      free: {that: id not in buildings, else: "There is already a building called {id}."}
      can_pay: {that: player.money >= building.cost, else: "A {building} costs {building.cost}g."}
    do:
      pay: player.money -= building.cost
      build: create buildings[id] with type = building, owner = player

  demolish:
    about: Take a building down, with no refund.
    args: {id: building}
    do:
      demolish: remove id
