name: With nobody connected, the calendar, crops, combat and timed effects stand still for years
players: [ana]
steps:
  - ana.join()
  - ana.give(parsnip_seeds, 1)
  - ana.plant("plot", parsnip)
  - ana.water("plot")
  - ana.spawn("slime", monster)
  - ana.strike("slime")
  - ana.give(coffee, 1)
  - ana.eat(coffee)
  - ana.leave()
  - wait 3650d
  - expect world.year == 1 and world.day == 1 and world.time == 6:00 AM
  - expect crops["plot"].stage == 0 and crops["plot"].watered
  - expect targets["slime"].hits_taken == 1 and ana.effect == speed
  - expect world.machine_minutes == 3650 * 1600
  - ana.join()
  - expect last(log.welcome_back).days == 0
