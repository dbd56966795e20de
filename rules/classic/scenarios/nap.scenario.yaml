name: In bed, with others connected and the clock running, a player regains 2 energy and 2 health a second
players: [ana, bo]
steps:
  - ana.join()
  - ana.energy = 100
  - ana.health = 50
  - ana.lie_down()
  - wait 10s
  - expect ana.energy == 100 and world.day == 1

  - bo.join()
  - wait 10s
  - expect ana.energy == 120 and ana.health == 70

  - bo.pause()
  - wait 10s
  - expect ana.energy == 120
  - bo.resume()

  # Confirming sleep is still being in bed, and each stops at its maximum.
  - ana.sleep()
  - wait 20s
  - expect ana.energy == 160 and ana.health == 100
  - wait 1m
  - expect ana.energy == 270

  - ana.get_up()
  - ana.exert(70)
  - wait 10s
  - expect ana.energy == 200 and not ana.in_bed
