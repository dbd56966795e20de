name: Two campers let the fire go out
about: >
  This is what `daybreak run --pack survival` plays, and any pack on top of it. It expects no figures, so that
  it plays under other params.
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.forage()
  - ana.eat(first(rations))
  - bo.forage()
  - bo.chop()
  - bo.run(true)
  - refuse ana.sleep()
  - wait until world.mornings == 1
  - expect world.day_number > 1
