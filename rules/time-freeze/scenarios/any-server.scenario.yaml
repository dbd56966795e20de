name: It can be switched on for a world that is not on a dedicated server
params: {dedicated_server: false, OnlyOnDedicatedServer: false}
players: [ana]
steps:
  - ana.join()
  - ana.sleep()
  - expect world.slowed and world.day == 1 and world.days_behind == 1
