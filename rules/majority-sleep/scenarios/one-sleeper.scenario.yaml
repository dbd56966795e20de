name: At a share of 0% it still takes one sleeper
params: {sleep_share: 0%}
players: [ana, bo, cy]
steps:
  - ana.join()
  - bo.join()
  - cy.join()
  - wait 7s
  - expect world.day == 1
  - cy.sleep()
  - expect world.day == 2
