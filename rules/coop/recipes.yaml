about: What machines make, and what players who know how can make by hand. The rows from `leather` on are illustrative.

tables:
  recipes:
    each: recipe
    columns:
      makes: item
      machine: {type: machine_type or none, about: "Without one, it is cooked or crafted by hand."}
      input: item
      count: {type: whole, min: 1, about: How many of the input it takes.}
      minutes: {default: 0, min: 0, about: Machine minutes that it takes.}
    rows:
      copper_bar: {makes: copper_bar, machine: furnace, input: copper_ore, count: 5, minutes: 30}
      iron_bar: {makes: iron_bar, machine: furnace, input: iron_ore, count: 5, minutes: 120}
      gold_bar: {makes: gold_bar, machine: furnace, input: gold_ore, count: 5, minutes: 300}
      iridium_bar: {makes: iridium_bar, machine: furnace, input: iridium_ore, count: 5, minutes: 480}
      coffee: {makes: coffee, machine: keg, input: coffee_bean, count: 5, minutes: 120}
      beer: {makes: beer, machine: keg, input: wheat, count: 1, minutes: 1750}
      pale_ale: {makes: pale_ale, machine: keg, input: hops, count: 1, minutes: 2250}
      starfruit_wine: {makes: starfruit_wine, machine: keg, input: starfruit, count: 1, minutes: 10000}
      pickled_parsnip: {makes: pickled_parsnip, machine: preserves_jar, input: parsnip, count: 1, minutes: 4000}
      truffle_oil: {makes: truffle_oil, machine: oil_maker, input: truffle, count: 1, minutes: 360}
      oil: {makes: oil, machine: oil_maker, input: corn, count: 1, minutes: 1000}
      cheese: {makes: cheese, machine: cheese_press, input: milk, count: 1, minutes: 200}
      leather: {makes: leather, machine: sealed_barrel, input: raw_hide, count: 1, minutes: 4800}
      charcoal: {makes: charcoal, machine: charcoal_pit, input: wood, count: 8, minutes: 1080}
      fired_brick: {makes: fired_brick, machine: pit_kiln, input: raw_clay, count: 1, minutes: 1200}
      iron_bloom: {makes: iron_bloom, machine: bloomery, input: iron_ore, count: 5, minutes: 600}
      stew: {makes: stew, machine: firepit, input: potato, count: 2, minutes: 60}
      dry_straw: {makes: dry_straw, machine: drying_rack, input: wheat, count: 1, minutes: 3200}
      cooled_ingot: {makes: copper_bar, machine: ingot_mould, input: molten_copper, count: 1, minutes: 120}
      bread: {makes: bread, input: wheat, count: 1}
      parsnip_soup: {makes: parsnip_soup, input: parsnip, count: 2}
      scarecrow: {makes: scarecrow, input: wood, count: 20}
      torch: {makes: torch, input: wood, count: 1}

state:
  player:
    recipes: {type: list of recipe, about: The recipes that they know., seen_by: owner}

commands:
  learn_recipe:
    about: Learn a recipe. Machines work without it.
    args: {recipe: recipe}
    requires:
      new: {that: recipe not in player.recipes, else: "You already know how to make {recipe}."}
    do:
      learn: player.recipes += recipe

  craft:
    about: Cook or craft by hand.
    args: {recipe: recipe}
    requires:
      by_hand: {that: recipe.machine == none, else: "That takes a {recipe.machine}."}
      known: {that: recipe in player.recipes, else: "You do not know how to make {recipe}."}
      has_input:
        that: player.inventory[recipe.input] >= recipe.count
        else: That takes {recipe.count} {recipe.input}.
    do:
      use: player.inventory[recipe.input] -= recipe.count
      make: player.inventory[recipe.makes] += 1
