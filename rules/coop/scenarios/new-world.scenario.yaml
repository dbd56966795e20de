name: A world starts on a sunny Monday, spring 1, with 500g and a rested player at home
players: [ana, bo]
steps:
  - expect world.season == spring and world.day == 1 and world.year == 1 and world.weekday == mon
  - expect world.time == 6:00 AM and world.weather == sun
  - expect not world.paused and not world.separate_wallets
  - refuse ana.move(town)
  - ana.join()
  - refuse ana.join()
  - expect ana.online and ana.place == home and not ana.asleep and ana.spouse == none
  - expect ana.energy == 270 and ana.max_energy == 270 and ana.health == 100 and ana.max_health == 100
  - expect ana.money == 500 and ana.inventory[parsnip] == 0 and count(ana.recipes) == 0
  - bo.join()
  - expect ana.admin and not bo.admin
  - ana.spend(200)
  - expect bo.money == 300
  - expect count(log.welcome_back) == 0
