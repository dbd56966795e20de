name: Time is slowed while fewer than the minimum are counted, and everyone is told
params: {min_players_for_time_flow: 3}
players: [ana, bo, cy]
steps:
  - expect world.slowed and world.players_counted == 0
  - ana.join()
  - bo.join()
  - expect world.slowed and world.players_counted == 2
  - expect count(log.time_slowed) == 1 and count(log.time_flows) == 0
  - cy.join()
  - expect not world.slowed and count(log.time_flows) == 1
  - bo.leave()
  - expect world.slowed and count(log.time_slowed) == 2
