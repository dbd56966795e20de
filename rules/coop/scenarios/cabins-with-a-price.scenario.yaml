name: A cabin upgrade can be given a price
params: {cabin_upgrade_cost: 300}
players: [ana]
steps:
  - ana.join()
  - ana.upgrade_cabin(ana)
  - refuse ana.upgrade_cabin(ana)
  - expect ana.cabin_level == 1 and ana.money == 200
