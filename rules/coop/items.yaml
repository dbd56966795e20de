about: Everything that can be carried. Energy, seed prices and the last group of rows are illustrative.

tables:
  items:
    each: item
    columns:
      sell: {default: 0, min: 0, about: What the shipping bin pays for one.}
      energy: {default: 0, min: 0, about: What eating one restores.}
      max_energy: {default: 0, min: 0, about: What eating one adds to maximum energy.}
      effect: {type: effect or none, about: The timed effect that eating one gives.}
      for_museum: {default: false}
    rows:
      parsnip: {sell: 35, energy: 25}
      green_bean: {sell: 40, energy: 25}
      cauliflower: {sell: 175, energy: 75}
      potato: {sell: 80, energy: 25}
      strawberry: {sell: 120, energy: 50}
      melon: {sell: 250, energy: 110}
      blueberry: {sell: 50, energy: 25}
      wheat: {sell: 25}
      corn: {sell: 50, energy: 25}
      hops: {sell: 25, energy: 45}
      starfruit: {sell: 750, energy: 125}
      pumpkin: {sell: 320}
      cranberries: {sell: 75, energy: 40}
      ancient_fruit: {sell: 550}
      powdermelon: {sell: 60, energy: 60}

      parsnip_seeds: {sell: 10}
      green_bean_seeds: {sell: 30}
      cauliflower_seeds: {sell: 40}
      potato_seeds: {sell: 25}
      strawberry_seeds: {sell: 50}
      melon_seeds: {sell: 40}
      blueberry_seeds: {sell: 40}
      wheat_seeds: {sell: 5}
      corn_seeds: {sell: 75}
      hops_seeds: {sell: 30}
      starfruit_seeds: {sell: 200}
      pumpkin_seeds: {sell: 50}
      cranberries_seeds: {sell: 60}
      ancient_fruit_seeds: {sell: 30}
      powdermelon_seeds: {sell: 20}

      copper_ore: {sell: 5}
      iron_ore: {sell: 10}
      gold_ore: {sell: 25}
      iridium_ore: {sell: 100}
      coffee_bean: {sell: 15}
      truffle: {sell: 625}
      milk: {sell: 125, energy: 40}

      copper_bar: {sell: 60}
      iron_bar: {sell: 120}
      gold_bar: {sell: 250}
      iridium_bar: {sell: 1000}
      coffee: {sell: 150, energy: 5, effect: speed}
      beer: {sell: 200, energy: 50, effect: tipsy}
      pale_ale: {sell: 300, energy: 50, effect: tipsy}
      starfruit_wine: {sell: 2250, energy: 50, effect: tipsy}
      pickled_parsnip: {sell: 120, energy: 45}
      truffle_oil: {sell: 1065}
      oil: {sell: 100}
      cheese: {sell: 230, energy: 125}

      wood: {sell: 2}
      stone: {sell: 2}
      slime: {sell: 5}
      bread: {sell: 60, energy: 50}
      parsnip_soup: {sell: 120, energy: 85}
      orchard_apple: {sell: 100, energy: 40}
      wild_berries: {sell: 20, energy: 25}
      rot:
      raw_hide: {sell: 10}
      leather: {sell: 40}
      charcoal: {sell: 20}
      raw_clay: {sell: 5}
      fired_brick: {sell: 15}
      iron_bloom: {sell: 80}
      stew: {sell: 180, energy: 90}
      dry_straw: {sell: 30}
      molten_copper:
      scarecrow:
      torch: {sell: 5}
      quartz: {sell: 25, for_museum: true}
      fossil: {sell: 100, for_museum: true}
      stardrop: {max_energy: 34}
