name: A greedy farmer keeps no money, so passing out costs it nothing at first
players: [ana]
bots: {ana: greedy}
snapshot: measures
measures:
  money: ana.money at each day_started
  crops: count(crops) at each day_started
steps:
  - wait until world.mornings == 1
  - expect ana.money == 0 and count(crops) == 500 / 20
  - wait until world.mornings == 5
  - expect ana.money == 25 * 35 and (e.fee for e in log.passed_out) == [0, 0, 0, 0, 0]
  # 875g buys 43 more parsnips, and a tenth of the 15g that is left is lost.
  - wait until world.mornings == 6
  - expect count(crops) == 43 and last(log.passed_out).fee == 1 and ana.money == 14
