name: A minute takes 0.9s only while every connected player is in the deep cavern
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.move(deep_cavern)
  - wait 7s
  - expect world.time == 6:10 AM
  - bo.move(deep_cavern)
  - wait 8.999s
  - expect world.time == 6:10 AM
  - wait 0.001s
  - expect world.time == 6:20 AM

  # Half a step at 9s, and the other half at 7s.
  - wait 4.5s
  - bo.move(town)
  - wait 3.499s
  - expect world.time == 6:20 AM
  - wait 0.001s
  - expect world.time == 6:30 AM

  # Where an offline player stands does not matter.
  - bo.leave()
  - wait 8.999s
  - expect world.time == 6:30 AM
  - wait 0.001s
  - expect world.time == 6:40 AM
