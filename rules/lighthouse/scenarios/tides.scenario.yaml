name: The tide falls a foot a bell, and the boat needs eight feet
players: [ada, finn]
steps:
  - ada.join()
  - finn.join()
  - expect world.tide == 12
  - refuse finn.row_for_oil()
  - ada.take_watch()
  - ada.fill()
  - refuse ada.row_for_oil()
  - wait until world.time == 2:30 PM
  - expect world.tide == 7
  - refuse finn.row_for_oil()
  - wait until world.tide == 0
  - expect world.time == 6:00 PM
  - wait until world.tide == 8
  - expect world.time == 10:30 PM
  - finn.row_for_oil()
  - expect ada.oil == 12 and last(log.oil_landed).pints == 6
  - wait until world.tide == 12
  - expect world.time == 12:30 AM
