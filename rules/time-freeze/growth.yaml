about: Fruit trees, berry bushes and animals' growth and pregnancy, all at full speed. All rows are illustrative.

tables:
  growth_types:
    each: growth_type
    columns:
      days: {type: whole, min: 1, about: Unslowed days that it takes.}
      bears: {type: item or none, about: What can be picked from it when it is done.}
      becomes: {type: growth_type or none, about: What starts in its place when it is done.}
      news: text
    rows:
      fruit_tree: {days: 8, bears: orchard_apple, news: is in fruit}
      berry_bush: {days: 4, bears: wild_berries, news: is in fruit}
      pregnancy: {days: 5, becomes: young_animal, news: is born}
      young_animal: {days: 6, news: is fully grown}

state:
  growths:
    each: growth
    type: growth_type
    done_at: {type: whole or none, about: The unslowed minute at which it is done.}
    done: {is: growth.done_at == none}

timers:
  growth_is_done:
    for: growth in growths
    at: done_at
    clock: unslowed_minutes
    fires: growth_finished

commands:
  start_growing:
    about: The game plants a tree or a bush, or brings a young or pregnant animal.
    by: game
    args: {id: text, growth: growth_type}
    requires:
      free: {that: id not in growths, else: "Something called {id} is already there."}
    do:
      place: create growths[id] as placed with type = growth, owner = player
      start: emit growth_started(placed)

  pick_fruit:
    about: Pick a tree or a bush, which then starts on its next fruit.
    args: {id: growth}
    requires:
      bears_fruit: {that: id.type.bears != none, else: "{id} bears no fruit."}
      ripe: {that: id.done, else: "{id} is not in fruit yet."}
    do:
      gather: player.inventory[id.type.bears] += 1
      again: emit growth_started(id)

events:
  growth_started:
    fields: {growth: growth}
    quiet: true
  growth_finished:
    fields: {growth: growth}
    message: "{growth} {growth.type.news}."

rules:
  time_the_growth:
    when: growth_started
    do:
      start: growth.done_at = world.unslowed_minutes + growth.type.days * whole_day

  grow_on:
    when: growth_finished
    if: growth.type.becomes != none
    do:
      become: growth.type = growth.type.becomes
      start: emit growth_started(growth)

change:
  ownership:
    farm:
      of: [inherited, growths]
