name: A casual farmer plays three quarters of an hour each evening, and the farm waits in between
players: [ana]
bots: {ana: casual}
starts_at: 2026-03-02 19:00
snapshot: measures
measures:
  game days: world.mornings at each 24h
  money: ana.money at each 24h
  late nights: count(log.passed_out)
steps:
  - wait casual_slowest
  - expect ana.online
  - ana.move(town)
  - wait until real.hour == 20
  # A day takes 11m12s until bedtime and 14m until it ends, and the visit lasts 45m, give or take a look.
  - expect not ana.online and world.mornings in 2..4
  - let days = world.mornings
  - wait until real.hour == 19
  - expect world.mornings == days
  - wait 47h
  - expect count(log.joined) == 3 and count(log.left) == 3 and count(log.paid) > 0
