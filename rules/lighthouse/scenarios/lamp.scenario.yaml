name: The lamp burns a pint an hour while it is lit, and goes out when it is dry
players: [ada]
steps:
  - ada.join()
  - refuse ada.fill()
  - ada.take_watch()
  - refuse ada.light()
  - refuse ada.douse()
  - ada.fill()
  - refuse ada.fill()
  - ada.light()
  - refuse ada.light()
  - wait until world.time == 1:30 PM
  - ada.douse()
  - wait until world.watch == dog
  - expect world.oil_in_lamp == 5
  - ada.take_watch()
  - ada.light()
  # Half of the second pint was already gone, so there is oil for four and a half hours.
  - wait until not world.lit
  - expect world.time == 8:30 PM and world.oil_in_lamp == 0
  - ada.take_watch()
  - ada.oil = 2
  - ada.fill()
  - expect world.oil_in_lamp == 2 and ada.oil == 0
  - refuse ada.fill()
