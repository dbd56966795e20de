name: Two nights in the valley
about: >
  This is what `daybreak run --pack classic` plays, and any pack on top of it. It expects no figures, so that
  it plays under any params.
players: [ana, bo]
steps:
  # Monday: ana turns in, and bo is found in town.
  - ana.join()
  - bo.join()
  - ana.give(melon, 4)
  - ana.ship(melon, 4)
  - bo.move(town)
  - refuse bo.sleep()
  - ana.sleep()
  - wait until count(log.night) == 1
  - ana.confirm_summary()
  - refuse bo.move(farm)
  - bo.confirm_summary()

  # Tuesday: ana works too hard, and bo logs off.
  - ana.exert(ana.max_energy)
  - bo.leave()
  - ana.sleep()
  - ana.confirm_summary()

  # Wednesday: bo hears what happened.
  - bo.join()
