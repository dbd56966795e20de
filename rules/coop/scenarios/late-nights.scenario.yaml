name: Three late nights cost a rich farm money and energy, and an early one costs nothing
packs: [coop]
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.money = 12000

  # Bo stays up, and the fee is held to the cap.
  - wait until world.time == 11:00 PM
  - ana.sleep()
  - wait until world.mornings == 1

  # Bo stays up again, and Ana goes to bed after midnight.
  - wait until world.time == 1:00 AM
  - ana.sleep()
  - wait until world.mornings == 2

  # Both stay up. By Bo's turn, a tenth of the wallet is less than the cap.
  - wait until world.mornings == 3

  - wait until world.time == 10:00 PM
  - ana.sleep()
  - bo.sleep()
  - expect count(log.passed_out) == 4
  - expect ana.money == 12000 - 3 * 1000 - 900
  - expect ana.energy == 270 and bo.energy == 270
