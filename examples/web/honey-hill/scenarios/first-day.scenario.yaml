name: A first day on the hill
seed: 7
players: [ana]
steps:
  - ana.join()
  - ana.collect()
  - expect world.jars == 3
  - refuse ana.collect() because ripe
  - refuse ana.build() because can_pay
  - refuse ana.sleep() because late
  - ana.sow()
  - refuse ana.sow() because can_pay
  - wait 30s
  - expect ripe_jars == 6 and ana.money == 3 * jar_price
  - wait until world.phase == dusk
  - ana.collect()
  - wait 10s
  - expect ripe_jars == 0
  - ana.sleep()
  - expect world.time == 6:00 AM
