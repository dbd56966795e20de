name: Energy, health and upgrades to maximum energy are each player's own
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.exert(30)
  - ana.hurt(10)
  - refuse ana.eat(wood)
  - refuse ana.eat(parsnip)
  - ana.give(parsnip, 2)
  - ana.eat(parsnip)
  - expect ana.energy == 265 and ana.health == 90 and bo.energy == 270 and bo.health == 100
  - ana.eat(parsnip)
  - expect ana.energy == 270
  - ana.give(stardrop, 1)
  - ana.eat(stardrop)
  - ana.exert(100)
  - ana.sleep()
  - bo.sleep()
  - expect ana.max_energy == 304 and ana.energy == 304 and bo.max_energy == 270
