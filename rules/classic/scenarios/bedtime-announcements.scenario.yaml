name: Going to bed is announced once a day for each player, and those in bed see how many are waiting
players: [ana, bo, cy]
steps:
  - ana.join()
  - bo.join()
  - ana.lie_down()
  - ana.sleep()
  - ana.get_up()
  - ana.sleep()
  - expect count(log.went_to_bed) == 1
  - expect last(log.sleepers_counted).waiting == 1 and last(log.sleepers_counted).out_of == 2
  - cy.join()
  - bo.sleep()
  - expect count(log.went_to_bed) == 2 and those_in_bed == [ana, bo]
  - expect last(log.sleepers_counted).waiting == 2 and last(log.sleepers_counted).out_of == 3
  - cy.leave()
  - ana.confirm_summary()
  - bo.confirm_summary()
  - ana.sleep()
  - expect count(log.went_to_bed) == 3
