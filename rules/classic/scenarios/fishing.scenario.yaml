name: Fish bite by the hour, and night fish from 6:00 PM while it is still light
players: [ana]
steps:
  - ana.join()
  - refuse ana.catch_fish(sardine)
  - ana.move(beach)
  - ana.catch_fish(sardine)
  - wait until world.time == 5:50 PM
  - refuse ana.catch_fish(squid)
  - wait 7s
  - expect world.darkness == 0
  - ana.catch_fish(squid)
  - wait until world.time == 7:00 PM
  - refuse ana.catch_fish(sardine)
  - expect world.biting_fish == [bream, squid]
  - expect ana.inventory[sardine] == 1 and ana.inventory[squid] == 1
