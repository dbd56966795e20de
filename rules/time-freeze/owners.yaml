about: A container belongs to whoever placed it. One that is older than this pack goes to whoever first opens it.

params:
  legacy_container_owner:
    value: first_opener
    type: legacy_owner
    aliases: [LegacyContainerOwner]
    about: Who gets a container that is older than this pack or has no owner, `first_opener` or `nobody`.

tables:
  legacy_owners:
    each: legacy_owner
    rows: [first_opener, nobody]

state:
  world:
    freeze_installed: {type: switch, about: This pack has been in this world for at least a step., seen_by: game}
  containers:
    unclaimed: {type: switch, about: "It is older than this pack, and has not been given to anyone since."}

formulas:
  is_owned:
    args: {container: container}
    is: container.owner != none and not container.unclaimed
  keepers:
    about: A container's owner, with their team.
    args: {container: container}
    is: >-
      if container.owner == none or not is_owned(container) then []
      else container.owner.team.members otherwise [container.owner]

commands:
  timefreeze_owner:
    about: Ask who owns a container.
    by: admin
    tags: [ask]
    chat: /timefreeze owner
    args: {id: container}
    do:
      show: emit owner_shown(player, id)

  timefreeze_owner_set:
    about: Give a container to a player, online or not.
    by: admin
    chat: /timefreeze owner set
    args: {id: container, owner: player}
    do:
      give: emit container_given(id, owner)

events:
  freeze_added:
    about: This pack was added to a world, new or saved.
    quiet: true
  owner_shown:
    fields:
      player: player
      container: container
      owner: {is: if is_owned(container) then container.owner else none}
    message: "{container} belongs to {if owner == none then 'nobody' else '{owner}'}. {protection_of(container)}"
    seen_by: player
  container_given:
    about: Emit this to give a container to a player.
    fields: {container: container, owner: player}
    message: "{container} now belongs to {owner}."

rules:
  install_freeze:
    whenever: not world.freeze_installed
    do:
      once: world.freeze_installed = true
      announce: emit freeze_added()

  mark_older_containers:
    about: Containers that are older than this pack wait for an owner.
    when: freeze_added
    for: container in containers
    do:
      mark: container.unclaimed = true

  first_opener_claims:
    when: container_opened
    if: freeze_applies and legacy_container_owner == first_opener and not is_owned(container)
    do:
      claim: emit container_given(container, player)

  hand_over_container:
    when: container_given
    do:
      give: container.owner = owner
      settle: container.unclaimed = false
