name: The best crop depends on the money, the room and the nights that are left
players: [ana]
steps:
  - ana.join()
  - expect seed_price(parsnip) == 20 and seed_price(potato) == 50
  - expect nightly_profit(parsnip) == (35 - 20) / 4 and nightly_profit(cauliflower) == (175 - 80) / 12
  - expect nightly_profit(strawberry) == (2 * 120 - 100) / 12
  # 500g buys 25 parsnips, which earn 94g a night, or 5 strawberries, which earn 58g.
  - expect first(worth_buying(ana, 60, 0)) == parsnip and first(worth_buying(ana, 5, 0)) == strawberry
  - expect count(worth_buying(ana, 0, 0)) == 0 and worth_buying(ana, 60, 480) == [parsnip]
  - world.day = 24
  - expect worth_buying(ana, 5, 0) == [parsnip]
  - world.day = 25
  - expect count(worth_buying(ana, 5, 0)) == 0
  - ana.buy_seeds(starfruit)
  - expect ana.money == 100 and ana.inventory[starfruit_seeds] == 1
  - refuse ana.buy_seeds(starfruit) because can_pay
