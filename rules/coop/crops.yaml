about: Planting, watering and harvesting. Growth is one of the overnight steps.

params:
  harvest_experience: {value: 8, min: 0, about: Farming experience for each harvest. Illustrative.}

tables:
  crop_types:
    each: crop_type
    columns:
      seeds: item
      gives: item
      seasons: list of season
      stages: {type: whole, min: 1, about: Watered nights until it is ripe.}
      regrow: {type: whole or none, min: 1, about: Watered nights from one harvest to the next.}
      yield: {default: 1, min: 1}
    rows:
      parsnip: {seeds: parsnip_seeds, gives: parsnip, seasons: [spring], stages: 4}
      green_bean: {seeds: green_bean_seeds, gives: green_bean, seasons: [spring], stages: 10, regrow: 3}
      cauliflower: {seeds: cauliflower_seeds, gives: cauliflower, seasons: [spring], stages: 12}
      potato: {seeds: potato_seeds, gives: potato, seasons: [spring], stages: 6}
      strawberry: {seeds: strawberry_seeds, gives: strawberry, seasons: [spring], stages: 8, regrow: 4}
      melon: {seeds: melon_seeds, gives: melon, seasons: [summer], stages: 12}
      blueberry: {seeds: blueberry_seeds, gives: blueberry, seasons: [summer], stages: 13, regrow: 4, yield: 3}
      wheat: {seeds: wheat_seeds, gives: wheat, seasons: [summer, fall], stages: 4}
      corn: {seeds: corn_seeds, gives: corn, seasons: [summer, fall], stages: 14, regrow: 4}
      hops: {seeds: hops_seeds, gives: hops, seasons: [summer], stages: 11, regrow: 1}
      starfruit: {seeds: starfruit_seeds, gives: starfruit, seasons: [summer], stages: 13}
      pumpkin: {seeds: pumpkin_seeds, gives: pumpkin, seasons: [fall], stages: 13}
      cranberries: {seeds: cranberries_seeds, gives: cranberries, seasons: [fall], stages: 7, regrow: 5, yield: 2}
      ancient_fruit: {seeds: ancient_fruit_seeds, gives: ancient_fruit, seasons: [spring, summer, fall], stages: 28, regrow: 7}
      powdermelon: {seeds: powdermelon_seeds, gives: powdermelon, seasons: [winter], stages: 7}

state:
  crops:
    each: crop
    type: crop_type
    stage: {type: whole, about: Watered nights so far.}
    watered: switch
    ripe: {is: crop.stage >= crop.type.stages}

commands:
  plant:
    about: Use one seed. Out of season it is allowed, and the crop dies when the date moves.
    args: {id: text, crop: crop_type}
    requires:
      free: {that: id not in crops, else: "Something already grows at {id}."}
      has_seeds:
        that: player.inventory[crop.seeds] > 0
        else: You have no {crop.seeds}.
    do:
      use_seeds: player.inventory[crop.seeds] -= 1
      plant: create crops[id] with type = crop, owner = player

  water:
    about: Water a crop, so that it grows tonight.
    args: {id: crop}
    do:
      water: id.watered = true

  harvest:
    about: Gather a ripe crop. It stays only if it regrows.
    args: {id: crop}
    let:
      plant: id.type
    requires:
      ripe: {that: id.ripe, else: "The {plant} at {id} is not ripe."}
    do:
      gather: player.inventory[plant.gives] += plant.yield
      announce: emit harvested(player, plant.gives, plant.yield)
      learn: emit experience_gained(player, farming, harvest_experience)
      regrow:
        if: plant.regrow != none
        do: id.stage = plant.stages - plant.regrow
        else: remove id

events:
  harvested:
    fields: {player: player, item: item, count: whole}
    message: "{player} harvested {count} {item}."
  crop_died:
    fields: {crop: crop}
    message: The {crop.type} at {crop} died out of season.

rules:
  wither:
    about: Crops out of season die when the date moves.
    after: turn_the_calendar
    for: crop in crops
    if: world.season not in crop.type.seasons
    do:
      announce: emit crop_died(crop)
      die: remove crop
