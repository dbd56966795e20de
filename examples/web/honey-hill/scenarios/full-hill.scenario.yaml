name: A full hill makes honey twice as fast, in four hives
params: {starting_money: 600, visit_chance: 0%, hive_holds: 10}
players: [ana]
steps:
  - ana.join()
  - {for: hive in 2..most_hives, do: [ana.build()]}
  - refuse ana.build() because room
  - {for: bed in 1..most_beds, do: [ana.sow()]}
  - refuse ana.sow() because room
  - expect ana.money == 0
  - wait 15s
  - expect ripe_jars == 10 + 3 * 5
  - ana.collect()
  - expect world.jars == stall_holds and ripe_jars == 1
  - refuse ana.collect() because room
