about: Absent players' food keeps while time is slowed.

params:
  protect_offline_food:
    value: true
    aliases: [ProtectOfflineFood]
    about: Protect the food of absent owners while time is slowed.
  offline_food_perish_multiplier:
    value: 0
    type: number
    min: 0
    max: 1
    aliases: [OfflineFoodPerishMultiplier]
    about: How fast protected food ages. 0 is not at all, and 0.1 is ten times slower.

state:
  containers:
    protected:
      about: Time is slowed, and the owner's whole team is offline.
      is: protect_offline_food and world.slowed and is_owned(container) and not any(p.online for p in keepers(container))

formulas:
  protection_of:
    about: That a container is protected and who is away, or why it is not.
    args: {container: container}
    is: >-
      if container.protected then "It is protected. Away: {keepers(container)}."
      else "It is not protected: {why_unprotected(container)}."
  why_unprotected:
    args: {container: container}
    is: >-
      if not freeze_applies then "this is not a dedicated server"
      else if not protect_offline_food then "food protection is off"
      else if not is_owned(container) then "it has no owner"
      else if not world.slowed then "time flows normally"
      else "{first(p for p in keepers(container) if p.online)} is online"

commands:
  look_at_food:
    about: Ask how long some food in a container will keep, and whether it is protected.
    tags: [ask]
    chat: /food
    args: {id: container, item: item}
    requires:
      is_there: {that: "id.contents[item] > 0", else: "There is no {item} in {id}."}
      is_food: {that: perishes(item), else: "The {item} does not spoil."}
    do:
      show: emit looked_at_food(player, id, item)

events:
  looked_at_food:
    fields:
      player: player
      container: container
      item: item
      hours_left: {is: "ceil(minutes_to_spoil(container, item) / 60)"}
      protection: {is: protection_of(container)}
    message: "The {item} in {container} has {hours_left} hours of shelf life left. {protection}"
    seen_by: player

change:
  events:
    looked_in:
      fields:
        protection: {is: protection_of(container)}
      message: "{inherited} {protection}"

invariants:
  protected_only_while_away:
    about: Food is never protected with its owner online, or with enough players.
    for: container in containers
    that: not container.protected or (world.slowed and container.owner not in connected)
