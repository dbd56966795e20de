name: A param makes a team count once toward the minimum
params: {team_counts_once: true}
players: [ana, bo, cy]
steps:
  - ana.join()
  - bo.join()
  - ana.team_create("owls")
  - expect world.players_counted == 2
  - bo.team_join("owls")
  - expect world.players_counted == 1 and world.slowed
  - cy.join()
  - expect world.players_counted == 2 and not world.slowed
