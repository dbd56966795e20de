name: After the sales the morning waits for every confirmation, and players can only pause, resume and ask
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - refuse ana.confirm_summary()
  - ana.give(parsnip, 2)
  - ana.ship(parsnip, 2)
  - ana.energy = 10
  - ana.sleep()
  - bo.lie_down()
  - wait 14m
  - expect ana.money == 570 and world.machine_minutes == 1600
  - ana.energy = 10
  - wait 1h
  - expect world.day == 1 and world.time == 2:00 AM and world.machine_minutes == 1600
  - expect count(log.day_started) == 0 and ana.energy == 10
  - refuse bo.move(town)
  - refuse bo.sleep()
  - refuse ana.get_up()
  - bo.status()
  - bo.pause()
  - refuse ana.confirm_summary()
  - ana.resume()
  - ana.confirm_summary()
  - refuse ana.confirm_summary()
  - expect world.day == 1 and still_reading == [bo]
  - bo.confirm_summary()
  - expect world.day == 2 and world.time == 6:00 AM and count(log.day_started) == 1
