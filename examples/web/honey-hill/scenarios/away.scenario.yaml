name: The hill goes on for a while without you, and then waits
params: {away_hours: 0.1}
players: [ana]
steps:
  - ana.join()
  - ana.collect()
  - ana.leave()
  - wait 365d
  - ana.join()
  - expect world.mornings == 2
  - expect ana.money == 20 + 3 * jar_price and ripe_jars == hive_holds
