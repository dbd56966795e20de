name: Passing out is free, and the latest night leaves nobody tired
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.money = 5000
  - ana.move(town)
  - ana.exert(200)
  - ana.hurt(60)
  - wait until world.time == 1:50 AM
  - bo.sleep()
  - wait 14s
  - expect count(log.passed_out) == 1 and ana.money == 5000
  - expect ana.energy == 270 and ana.health == 100
  - expect bo.energy == 270 and bo.health == 100
