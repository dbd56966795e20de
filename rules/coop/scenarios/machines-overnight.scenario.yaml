name: Every day gives machines 1,600 minutes, whenever it ends
players: [ana]
steps:
  - ana.join()
  - ana.sleep()
  - expect world.machine_minutes == 1600
  - wait until world.time == 9:30 PM
  - ana.sleep()
  - expect world.machine_minutes == 3200
  - wait until world.time == 1:50 AM
  - ana.give(truffle, 1)
  - ana.give(iridium_ore, 5)
  - ana.place_machine("press", oil_maker)
  - ana.place_machine("east", furnace)
  - ana.load("press", truffle_oil)
  - ana.load("east", iridium_bar)
  - wait 7s
  - expect world.machine_minutes == 4800
  - expect machines["press"].ready and machines["east"].minutes_left == 480 - 410
