name: The summary covers exactly one absence, and a return on the same day changes nothing
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.earn(1000)
  - ana.give(parsnip_seeds, 2)
  - for: i in 1..2
    do:
      - ana.plant("plot{i}", parsnip)
      - crops["plot{i}"].stage = 4
  - ana.harvest("plot1")
  - bo.leave()
  - ana.harvest("plot2")
  - ana.ship(parsnip, 2)
  - ana.earn(30)
  - ana.spend(400)
  - ana.sleep()
  - ana.sleep()
  - bo.join()
  - let first_return = last(log.welcome_back)
  - expect first_return.player == bo and first_return.days == 2 and first_return.money_earned == 100
  - expect first_return.crops_harvested == 1 and first_return.mail == 1

  - bo.move(town)
  - bo.exert(70)
  - bo.leave()
  - wait 1m
  - bo.join()
  - let second_return = last(log.welcome_back)
  - expect second_return.days == 0 and second_return.money_earned == 0
  - expect second_return.crops_harvested == 0 and second_return.mail == 0
  - expect bo.place == town and bo.energy == 200
