name: A night on the rock
about: >
  This is what `daybreak run --pack lighthouse` plays, and any pack on top of it. It expects no figures, so that
  it plays under any params.
players: [ada, finn]
steps:
  - ada.join()
  - finn.join()
  - wait until world.watch == first
  - ada.take_watch()
  - refuse finn.light()
  - ada.fill()
  - ada.light()
  # Nobody refills the lamp.
  - wait until world.day == 2
