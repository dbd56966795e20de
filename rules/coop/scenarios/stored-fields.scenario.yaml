name: A scenario may set a player's fields, and the rules go by what it set
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.place = deep_cavern
  - bo.place = deep_cavern
  - wait 18s
  - expect world.time == 6:20 AM
  - ana.recipes = [torch]
  - ana.inventory[wood] = 1
  - ana.craft(torch)
  - ana.spouse = harvey
  - refuse ana.propose(bo)
  - ana.max_energy = 301
  - ana.max_health = 155
  - world.time = 1:00 AM
  - ana.asleep = true
  - bo.asleep = true
  - expect world.day == 2 and ana.energy == 225 and ana.health == 116
