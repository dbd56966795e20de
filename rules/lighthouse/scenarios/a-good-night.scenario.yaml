name: Two keepers bring every ship past the reef, with one refill in the night
players: [ada, finn]
steps:
  - ada.join()
  - finn.join()
  - wait until world.watch == first
  - ada.take_watch()
  - ada.fill()
  - ada.light()
  - wait until world.watch == middle
  - expect world.oil_in_lamp == 2 and ada.thanks == 1
  - finn.take_watch()
  - finn.fill()
  - expect world.oil_in_lamp == 6 and ada.oil == 2
  - wait until world.watch == morning
  - ada.take_watch()
  - ada.douse()
  - wait until world.day == 2
  - expect now == 4m and world.oil_in_lamp == 2
  - expect ada.thanks == 1 and finn.thanks == 2 and count(log.ran_aground) == 0
