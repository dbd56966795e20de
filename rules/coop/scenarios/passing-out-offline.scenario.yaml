name: Leaving a moment before 2:00 AM avoids the fee, and an offline player's things wait
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.split_wallets()
  - bo.give(wood, 3)
  - bo.upgrade_cabin(bo)
  - bo.experience[mining] = 40
  - bo.move(mines)
  - bo.exert(200)
  - bo.hurt(60)
  - wait 13m59.999s
  - bo.leave()
  - wait 0.001s
  - expect [e.player for e in log.passed_out] == [ana]
  - expect bo.money == 250 and bo.place == mines and bo.energy == 70
  - bo.join()
  - expect bo.place == home and bo.energy == 270 and bo.health == 100
  - expect bo.inventory[wood] == 3 and bo.cabin_level == 1 and bo.experience[mining] == 40
