name: Raiders take the food, and kill a camp that has no fire
params: {raid_chance: 100%, walking_hunger: 0}
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - wait until world.time == 8:00 PM
  - ana.forage()
  - bo.chop()
  - wait until world.phase == night
  - expect count(log.raided) == 1 and count(rations) == 0 and count(log.died) == 0
  - bo.leave()
  - ana.sleep()
  - wait until world.phase == night
  - expect ana.dead and last(log.died).cause == "wounds" and not bo.dead
