name: A step takes 14 seconds indoors and 7 outdoors, and keeps its progress at the door
players: [ana]
steps:
  - ana.join()
  - wait until world.time == 6:10 AM
  - expect now == 14s
  - ana.move(farm)
  - wait until world.time == 6:20 AM
  - expect now == 14s + 7s
  - wait 3.5s
  - ana.move(saloon)
  - wait until world.time == 6:30 AM
  - expect now == 21s + 3.5s + 7s
