name: A day that ends at 6:00 AM lasts 24 hours and leaves machines no night
params: {day_ends: 6:00 AM}
players: [ana]
steps:
  - ana.join()
  - wait 16m47.999s
  - expect world.day == 1 and count(log.passed_out) == 0
  - wait 0.001s
  - expect world.day == 2 and ana.energy == 135 and world.machine_minutes == 1440
  - ana.leave()
  - wait 24h
  - expect world.machine_minutes == 2880
