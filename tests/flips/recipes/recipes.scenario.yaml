name: With shared recipes, a player can make what another has learned
players: [ana, bo]
steps:
  - ana.join()
  - ana.learn_recipe(bread)
  - bo.join()
  - bo.give(wheat, 1)
  - bo.craft(bread)
  - refuse bo.learn_recipe(bread)
  - expect bo.inventory[bread] == 1
