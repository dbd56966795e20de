name: A place that sets its own pace keeps it, indoors or out
packs: [lazy-beach]
players: [ana, bo]
steps:
  - ana.join()
  - ana.move(beach)
  - wait until world.time == 6:10 AM
  - expect now == 30s
  - bo.join()
  - wait until world.time == 6:20 AM
  - expect now == 30s + 14s
  - bo.move(saloon)
  - wait until world.time == 6:30 AM
  - expect now == 44s + 5s
