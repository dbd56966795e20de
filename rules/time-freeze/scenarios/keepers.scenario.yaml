name: A container is kept by its owner, by the whole team if they have one, and by nobody if it has no owner
players: [ana, bo, cy]
steps:
  - ana.join()
  - bo.join()
  - cy.join()
  - cy.place_container("box", chest)
  - expect keepers(containers["box"]) == [cy]
  - cy.team_create("red")
  - ana.team_join("red")
  - expect keepers(containers["box"]) == [ana, cy]
  - containers["box"].owner = none
  - expect keepers(containers["box"]) == []
