name: Foraging is tiring, and food spoils by the game's clock, also during sleep
params: {raid_chance: 0%, walking_hunger: 1}
players: [ana]
steps:
  - ana.join()
  - for: trip in 1..5
    do:
      - ana.forage()
  - refuse ana.forage()
  - let rabbits = count(r for r in rations if r.food == rabbit)
  - expect 0 < rabbits < 5
  - wait until world.phase == night
  - expect count(log.spoiled) == rabbits and all(r.food == berries for r in rations)
  - ana.hunger = 50
  - ana.eat(first(rations))
  - expect ana.hunger == 65 and count(rations) == 4 - rabbits
  - for: night in 1..2
    do:
      - wait until world.phase == night
      - ana.chop()
      - ana.sleep()
  - expect count(rations) == 0 and count(log.spoiled) == 4
