name: A sleeper can only get up, pause, resume and ask, and the clock runs on
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.sleep()
  - refuse ana.sleep()
  - refuse ana.move(town)
  - refuse ana.open_menu()
  - refuse ana.split_wallets()
  - ana.pause()
  - ana.resume()
  - ana.status()
  - wait 42s
  - expect ana.asleep and world.time == 7:00 AM
  - ana.get_up()
  - ana.move(town)
