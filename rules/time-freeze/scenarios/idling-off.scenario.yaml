name: With afk_minutes at 0 nobody is ever idle
params: {AfkMinutes: 0}
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - wait 20m
  - expect world.players_counted == 2 and not world.slowed
