name: With shared vitals, one player's work tires all, and coming back does not refill them
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.exert(70)
  - bo.hurt(30)
  - expect bo.energy == 200 and ana.health == 70
  - bo.give(stardrop, 1)
  - bo.eat(stardrop)
  - expect ana.max_energy == 304
  - bo.leave()
  - ana.sleep()
  - ana.exert(4)
  - bo.join()
  - expect bo.energy == 300
