name: With nobody connected, machines stop too
players: [ana]
steps:
  - ana.join()
  - ana.give(copper_ore, 5)
  - ana.place_machine("east", furnace)
  - ana.load("east", copper_bar)
  - wait 7s
  - ana.leave()
  - wait 3d
  - expect world.machine_minutes == 10 and machines["east"].minutes_left == 20
  - ana.join()
  - wait 14s
  - expect machines["east"].ready
