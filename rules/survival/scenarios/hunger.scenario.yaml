name: A runner starves twice as soon, and comes back after half a minute as a ghost
params: {raid_chance: 0%}
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.run(true)
  - wait until ana.dead
  - expect now == 12m30s and last(log.died).cause == "hunger" and bo.hunger == 50
  - refuse ana.forage()
  - wait 30s
  - expect not ana.dead and ana.hunger == 100 and ana.warmth == 100 and not ana.running
  # Nobody gets hungry in a pause, or while away.
  - bo.pause()
  - wait 1h
  - bo.resume()
  - bo.leave()
  - wait 1m
  - expect ana.hunger == 96 and bo.hunger == 48
