name: A player who has not moved or acted for 15 real minutes is not counted
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - wait 10m
  - ana.move(farm)
  # Asking is not acting, and nor is what the game does to a player.
  - bo.timefreeze()
  - bo.hurt(1)
  - wait 4m59.999s
  - expect world.players_counted == 2
  - wait 1ms
  - expect bo.afk and world.slowed and world.players_counted == 1
  # He still holds up the night.
  - ana.sleep()
  - expect world.mornings == 1
  - bo.move(farm)
  - expect not world.slowed
  # Time away is not time idle.
  - bo.leave()
  - ana.leave()
  - wait 1h
  - bo.join()
  - wait 14m59s
  - expect world.players_counted == 1
  - wait 1s
  - expect world.players_counted == 0
