name: Two campers gather by day, light a fire at dusk and sleep through the night
params: {raid_chance: 0%}
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.forage()
  - ana.forage()
  - bo.run(true)
  - wait 5m
  - bo.run(false)
  - expect ana.hunger == 80 and bo.hunger == 60
  - bo.eat(first(rations))
  - refuse ana.sleep()
  - wait until world.phase == dusk
  - bo.chop()
  - bo.chop()
  - wait until world.phase == night
  - ana.sleep()
  - bo.sleep()
  - expect world.day == 2 and world.fire == 0 and count(log.died) == 0
