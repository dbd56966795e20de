name: Only a player who has learned a recipe can make it by hand
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.learn_recipe(parsnip_soup)
  - refuse ana.learn_recipe(parsnip_soup)
  - expect ana.recipes == [parsnip_soup] and count(bo.recipes) == 0
  - bo.give(parsnip, 2)
  - refuse bo.craft(parsnip_soup)
  - ana.give(parsnip, 3)
  - ana.craft(parsnip_soup)
  - refuse ana.craft(parsnip_soup)
  - expect ana.inventory[parsnip_soup] == 1 and ana.inventory[parsnip] == 1
  - ana.learn_recipe(cheese)
  - refuse ana.craft(cheese)
