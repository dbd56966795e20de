name: A connected player's effect runs through the hours slept, and an offline player's waits
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.give(coffee, 1)
  - bo.give(coffee, 1)
  - ana.eat(coffee)
  - bo.eat(coffee)
  - bo.leave()
  - ana.sleep()
  - expect world.day == 2 and ana.effect == none and bo.effect == speed
  - expect count(log.effect_ended) == 1
