name: A watch has one keeper until it ends or they leave, and time waits for an empty rock
players: [ada, finn]
steps:
  - ada.join()
  - finn.join()
  - ada.take_watch()
  - refuse finn.take_watch()
  - finn.leave()
  - expect world.keeper == ada
  - wait 40s
  - expect world.watch == dog and world.keeper == none
  - ada.take_watch()
  - ada.fill()
  - ada.light()
  - ada.leave()
  - wait 1h
  - expect world.keeper == none and world.time == 4:00 PM and world.oil_in_lamp == 6
  # The lamp burns on with no keeper, and then there is nobody to thank.
  - finn.join()
  - wait until world.time == 9:00 PM
  - expect count(log.passed_by_the_light) == 1 and ada.thanks + finn.thanks == 0
