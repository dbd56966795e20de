name: In an empty world machines gain a minute every 54 seconds, and no remainder is lost
players: [ana]
steps:
  - ana.join()
  - ana.give(copper_ore, 5)
  - ana.place_machine("east", furnace)
  - ana.load("east", copper_bar)
  - ana.leave()
  - wait 53.999s
  - expect world.machine_minutes == 0
  # The share of a minute waits through a visit, a step of the clock and a pause.
  - ana.join()
  - wait 7s
  - ana.pause()
  - ana.leave()
  - wait 1h
  - ana.join()
  - ana.resume()
  - ana.leave()
  - wait 0.001s
  - expect world.machine_minutes == 11
  - wait 54s * 19 - 0.001s
  - expect machines["east"].minutes_left == 1
  - wait 0.001s
  - expect machines["east"].ready
