name: Lying down does not end the day, and getting up, walking out, leaving or the morning undoes it
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - refuse ana.get_up()
  - ana.lie_down()
  - refuse ana.lie_down()
  - ana.get_up()
  - expect not ana.in_bed
  - ana.lie_down()
  - ana.move(farm)
  - expect not ana.in_bed
  - refuse ana.lie_down()
  - bo.lie_down()
  - bo.leave()
  - expect not bo.in_bed
  - bo.join()

  - ana.move(home)
  - ana.lie_down()
  - bo.sleep()
  - wait until world.time == 1:50 AM
  - expect not world.overnight
  - wait 7s
  - expect (e.player for e in log.passed_out) == [ana]
  - ana.confirm_summary()
  - bo.confirm_summary()
  - expect not ana.in_bed
