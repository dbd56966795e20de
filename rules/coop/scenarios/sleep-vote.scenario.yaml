name: Sleep is confirmed at home, shows who is awaited, and is withdrawn by getting up or leaving
players: [ana, bo, cy]
steps:
  - ana.join()
  - bo.join()
  - cy.join()
  - refuse ana.get_up()
  - ana.move(farm)
  - refuse ana.sleep()
  - ana.move(home)
  - ana.sleep()
  - expect last(log.wants_to_sleep).waiting_for == [bo, cy]
  - ana.get_up()
  - bo.sleep()
  - bo.leave()
  - bo.join()
  - expect not ana.asleep and not bo.asleep
  - cy.sleep()
  - ana.sleep()
  - expect world.day == 1 and last(log.wants_to_sleep).waiting_for == [bo]
  - bo.sleep()
  - expect world.day == 2 and not any(p.asleep for p in players)
