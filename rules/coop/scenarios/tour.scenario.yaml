name: Three days on a shared farm
about: >
  This is what `daybreak run` plays. It expects no figures, so that it plays under any params;
  the scenarios beside it prove each rule.
packs: [coop]
players: [ana, bo]
steps:
  # Monday: work, and one late night.
  - ana.join()
  - bo.join()
  - ana.give(melon, 4)
  - ana.ship(melon, 4)
  - bo.give(copper_ore, 5)
  - bo.place_machine("east", furnace)
  - bo.load("east", copper_bar)
  - wait until machines["east"].ready
  - ana.pause()
  - refuse bo.move(town)
  - wait 5m
  - bo.resume()
  - bo.collect("east")
  - bo.move(town)
  - refuse bo.sleep()
  - ana.sleep()
  - wait until world.mornings == 1

  # Tuesday: bo logs off, and does not hold up the night.
  - bo.give(truffle, 1)
  - bo.place_machine("west", oil_maker)
  - bo.ship(copper_bar, 1)
  - wait until world.time >= day_ends - 60
  - bo.load("west", truffle_oil)
  - ana.sleep()
  - bo.leave()

  # Wednesday: bo hears what happened.
  - wait until world.time >= day_starts + 60
  - bo.join()
