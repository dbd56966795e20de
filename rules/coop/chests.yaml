about: Chests and other storage.

tables:
  container_types:
    each: container_type
    rows: [chest, vessel, shelf, barrel, crock, pot]

state:
  containers:
    each: container
    type: container_type
    contents: {type: map of item to whole}

commands:
  place_container:
    about: Set down an empty container, which belongs to whoever placed it.
    args: {id: text, container: container_type}
    requires:
      free: {that: id not in containers, else: "There is already a container called {id}."}
    do:
      place: create containers[id] as placed with type = container, owner = player
      announce: emit container_placed(player, placed)

  store:
    about: Put items into a container.
    args:
      id: container
      item: item
      count: {type: whole, min: 1}
    requires:
      has_them:
        that: player.inventory[item] >= count
        else: You have only {player.inventory[item]} {item}.
    do:
      open: emit container_opened(player, id)
      take: player.inventory[item] -= count
      put: id.contents[item] += count
      announce: emit stored(player, id, item, count)

  take:
    about: Take items out of a container.
    args:
      id: container
      item: item
      count: {type: whole, min: 1}
    requires:
      holds_them:
        that: id.contents[item] >= count
        else: It holds only {id.contents[item]} {item}.
    do:
      open: emit container_opened(player, id)
      take: id.contents[item] -= count
      put: player.inventory[item] += count
      announce: emit taken(player, id, item, count)

  look_in:
    about: Ask what a container holds.
    tags: [ask]
    args: {id: container}
    do:
      show: emit looked_in(player, id)

events:
  container_placed:
    fields: {player: player, container: container}
    quiet: true
  container_opened:
    fields: {player: player, container: container}
    quiet: true
  stored:
    fields: {player: player, container: container, item: item, count: whole}
    quiet: true
  taken:
    fields: {player: player, container: container, item: item, count: whole}
    quiet: true
  looked_in:
    fields: {player: player, container: container}
    message: "{container} holds {if count(container.contents) > 0 then '{container.contents}' else 'nothing'}."
    seen_by: player

invariants:
  no_negative_contents:
    about: No container holds less than none of anything.
    for: container in containers
    that: all(container.contents[item] >= 0 for item in container.contents)
