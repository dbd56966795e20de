name: With a cycle of 16m48s, an empty world's machines get a day in 24 game hours
params: {offline_cycle: 16m48s}
players: [ana]
steps:
  - ana.join()
  - ana.leave()
  - wait 8m24s
  - expect world.machine_minutes == 800
  - wait 8m24s
  - expect world.machine_minutes == 1600 and world.day == 1
