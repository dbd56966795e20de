name: Shops open by the hour, most of them at 9:00 AM
players: [ana]
steps:
  - ana.join()
  - wait until world.time == 8:50 AM
  - expect count(world.open_shops) == 0
  - refuse ana.buy(general_store, parsnip_seeds, 1)
  - wait 7s
  - expect world.open_shops == [general_store, carpenter, fish_shop, clinic]
  - ana.buy(general_store, parsnip_seeds, 5)
  - expect ana.money == 400 and ana.inventory[parsnip_seeds] == 5
  - refuse ana.buy(general_store, wood, 1)
  - refuse ana.buy(general_store, parsnip_seeds, 21)
  - refuse ana.buy(ranch, milk, 1)
  - wait until world.time == 12:00 PM
  - expect world.open_shops == [general_store, carpenter, fish_shop, clinic, saloon]
  - wait until world.time == 3:00 PM
  - expect world.open_shops == [general_store, carpenter, fish_shop, saloon]
  - wait until world.time == 5:00 PM
  - expect world.open_shops == [saloon]
  - wait until count(world.open_shops) == 0
  - expect world.time == 12:00 AM
