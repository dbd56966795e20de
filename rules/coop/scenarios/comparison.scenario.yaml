name: Four nights, to compare two packs
about: >
  `daybreak diff` plays this under both packs. Each expectation is what coop does, so the ones that fail
  under another pack show where it differs. After each night both players drop out and come back,
  ana first: that brings the morning in a pack that waits for them, and ana is there to wake.
packs: [coop]
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()

  # Monday: a late night, 110 of the 120 minutes past midnight.
  - ana.give(parsnip_seeds, 1)
  - ana.plant("a1", parsnip)
  - ana.water("a1")
  - ana.give(melon, 4)
  - ana.ship(melon, 4)
  - wait until world.time >= day_ends - 10
  - ana.energy = 10
  - ana.health = 10
  - bo.sleep()
  - ana.sleep()
  - for: p in players
    do: [p.leave(), p.join()]
  - expect ana.energy == 146
  - expect ana.health == 54

  # Tuesday: bo passes out at home.
  - ana.money = 5000
  - ana.sleep()
  - wait until count(log.night) == 2
  - for: p in players
    do: [p.leave(), p.join()]
  - expect bo.money == 4500

  # Wednesday: a pause, a day's work for ana, and bo passes out in town.
  - ana.money = 20000
  - bo.pause()
  - expect world.paused
  - world.paused = false
  - ana.exert(ana.max_energy)
  - bo.move(town)
  - ana.sleep()
  - wait until count(log.night) == 3
  - for: p in players
    do: [p.leave(), p.join()]
  - expect bo.money == 19000
  - expect ana.energy == 270

  # Thursday: the cavern, a menu, an empty farm, and separate wallets.
  - let morning = now
  - ana.move(deep_cavern)
  - bo.move(deep_cavern)
  - wait until world.time >= day_starts + 60
  - expect now - morning == 54s
  - ana.move(home)
  - bo.move(home)
  - bo.leave()
  - ana.open_menu()
  - expect count(stopped(world.day_clock)) == 0
  - ana.leave()
  - let minutes_before = world.machine_minutes
  - wait 12h
  - expect world.machine_minutes - minutes_before == 800
  - ana.join()
  - bo.join()
  - ana.money = 1001
  - ana.split_wallets()
  - expect world.separate_wallets
  - bo.sleep()
  - ana.sleep()
  - for: p in players
    do: [p.leave(), p.join()]
  - expect ana.money + bo.money == 1001
  - expect world.day == 5
