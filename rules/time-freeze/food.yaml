about: >
  Food in containers spoils over its shelf life. Each container has a clock of its own and one timer, for the food
  that goes first, so nobody has to look. The shelf lives are illustrative.

params:
  usual_shelf_life: {value: 7, min: 0, about: Days that anything edible keeps if its row gives no `shelf_life`. With 0 it never spoils.}
  spoiled_food: {value: rot, type: item or none, about: What food turns into when it spoils. With none it is gone.}

state:
  containers:
    good_until: {type: map of item to whole, about: The `food_minutes` at which each food in it spoils.}
    next_spoilage: {type: whole or none, seen_by: game}
  player:
    food_age: {type: map of item to whole, about: Minutes that the food they carry had aged when they took it out., seen_by: owner}

formulas:
  food_in:
    args: {container: container}
    is: item for item in container.contents if perishes(item)
  shelf_minutes:
    args: {food: item}
    is: (food.shelf_life otherwise (if food.energy > 0 then usual_shelf_life else 0)) * whole_day
  perishes:
    about: What food turns into never spoils again.
    args: {item: item}
    is: shelf_minutes(item) > 0 and item != spoiled_food
  date_of:
    about: When some food spoils. Food with no date yet is fresh.
    args: {container: container, food: item}
    is: if food in container.good_until then container.good_until[food] else container.food_minutes + shelf_minutes(food)
  minutes_to_spoil:
    args: {container: container, food: item}
    is: date_of(container, food) - container.food_minutes

clocks:
  food_minutes:
    about: Game minutes by which food in this container has aged.
    for: container in containers
    follows: unslowed_minutes
    speed: if container.protected then offline_food_perish_multiplier else 1

timers:
  shelf_life_ends:
    for: container in containers
    at: next_spoilage
    clock: food_minutes
    fires: shelf_life_ended

events:
  shelf_life_ended:
    fields: {container: container}
    quiet: true
  undated_food_found:
    fields: {container: container}
    quiet: true
  food_spoiled:
    fields: {container: container, item: item, count: whole}
    message: "{count} {item} spoiled in {container}."

rules:
  stack_the_food:
    about: Food that is put on a stack of its kind evens out with it.
    when: stored
    if: perishes(item)
    let:
      new_share: count / container.contents[item]
      new_until: container.food_minutes + shelf_minutes(item) - player.food_age[item]
    do:
      blend: container.good_until[item] = ceil(new_share * new_until + (1 - new_share) * date_of(container, item))

  carry_the_age:
    about: Carried food does not age, but taking it out and putting it back does not make it fresh.
    when: taken
    if: perishes(item)
    do:
      keep: player.food_age[item] = max(player.food_age[item], shelf_minutes(item) - minutes_to_spoil(container, item))

  forget_the_age:
    for: player in players
    whenever: any(player.inventory[food] == 0 for food in player.food_age)
    do:
      forget: "player.food_age = {food: player.food_age[food] for food in player.food_age if player.inventory[food] > 0}"

  spoil:
    when: shelf_life_ended
    for: food in food_in(container)
    if: minutes_to_spoil(container, food) <= 0
    let:
      amount: container.contents[food]
    do:
      take: container.contents[food] = 0
      rot:
        if: spoiled_food != none
        do: container.contents[spoiled_food] += amount
      announce: emit food_spoiled(container, food, amount)

  take_stock:
    about: Food that is gone loses its date, and the timer is set for the food that goes first.
    when: [stored, taken, shelf_life_ended, undated_food_found]
    do:
      date: "container.good_until = {food: date_of(container, food) for food in food_in(container)}"
      time: container.next_spoilage = min(container.good_until[food] for food in container.good_until) otherwise none

  find_undated_food:
    about: Food that is older than this pack, or that another pack's rule put in, starts fresh.
    when: [freeze_added, morning]
    for: container in containers
    if: any(food not in container.good_until for food in food_in(container))
    do:
      date: emit undated_food_found(container)

change:
  tables:
    items:
      columns:
        shelf_life: {type: whole or none, min: 0, about: Days that it keeps in a container. With 0 it never spoils.}
      rows:
        milk: {shelf_life: 2}
        wild_berries: {shelf_life: 2}
        stew: {shelf_life: 3}
        strawberry: {shelf_life: 3}
        blueberry: {shelf_life: 3}
        parsnip_soup: {shelf_life: 3}
        green_bean: {shelf_life: 5}
        bread: {shelf_life: 6}
        truffle: {shelf_life: 7}
        corn: {shelf_life: 10}
        parsnip: {shelf_life: 14}
        cranberries: {shelf_life: 14}
        ancient_fruit: {shelf_life: 14}
        orchard_apple: {shelf_life: 20}
        potato: {shelf_life: 28}
        pumpkin: {shelf_life: 28}
        cheese: {shelf_life: 56}
        pickled_parsnip: {shelf_life: 112}
        beer: {shelf_life: 0}
        pale_ale: {shelf_life: 0}
        starfruit_wine: {shelf_life: 0}
  ownership:
    inventory:
      of: [inherited, player.food_age]
      split: {food_age: copy}
      merge: {food_age: max}

invariants:
  no_food_outlives_its_date:
    about: Food that is past its shelf life has spoiled, whether or not anyone looked.
    for: container in containers
    that: all(minutes_to_spoil(container, food) > 0 for food in food_in(container))
