name: A careful farmer fills its plots, waters them, and walks home to bed
params: {careful_plots: 2}
players: [ana]
bots: {ana: careful}
steps:
  - wait until world.time == 12:00 PM
  # With two plots and money to spare, strawberries earn most: 240g for 100g in twelve nights.
  - expect (c.type for c in crops) == [strawberry, strawberry] and all(c.watered for c in crops)
  - expect ana.money == 500 - 2 * 100
  - ana.move(town)
  - wait until world.mornings == 1
  # It joined at its first look, after 7s, and 10:00 PM is 16 hours of six steps later.
  - expect now == 7s + 16 * 6 * 7s and count(log.passed_out) == 0
  - expect all(c.stage == 1 for c in crops)
