name: At 245g a parsnip, a careful farmer has 5,000g on Saturday morning
params: {items.parsnip.sell: 245}
players: [ana]
bots: {ana: careful}
snapshot: measures
measures:
  money: ana.money at each day_started
steps:
  # It keeps 100g of its 500g, and the rest buys twenty seeds. They take four nights, and the bin takes a fifth.
  - wait until world.mornings == 1
  - expect ana.money == 100 and count(c for c in crops if c.type == parsnip and c.stage == 1) == 20
  - wait until world.mornings == 5
  - expect world.weekday == sat and ana.money == 100 + 20 * 245
