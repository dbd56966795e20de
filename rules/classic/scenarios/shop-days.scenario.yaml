name: Each shop has its own days off
players: [ana]
steps:
  - ana.join()
  - wait until world.time == 10:00 AM
  - world.day = 2
  - expect world.weekday == tue and world.open_shops == [general_store, fish_shop, clinic]
  - world.day = 3
  - expect world.open_shops == [carpenter, ranch, fish_shop, clinic]
  - world.day = 4
  - expect world.open_shops == [general_store, carpenter, ranch, fish_shop, clinic]
  - world.day = 5
  - expect world.open_shops == [general_store, carpenter, ranch, fish_shop, clinic, travelling_cart]
  - world.day = 6
  - expect world.open_shops == [general_store, carpenter, ranch, clinic]
  - world.day = 7
  - wait until ranch not in world.open_shops
  - expect world.time == 4:00 PM
  - wait until travelling_cart not in world.open_shops
  - expect world.time == 8:00 PM
