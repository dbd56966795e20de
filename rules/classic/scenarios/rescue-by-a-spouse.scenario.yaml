name: Harvey never rescues his own spouse
about: With this seed he would be drawn for dee, the fourth player.
seed: 419
players: [ana, bo, cy, dee]
steps:
  - ana.join()
  - bo.join()
  - cy.join()
  - dee.join()
  - cy.spouse = marlon
  - dee.spouse = harvey
  - expect (r for r in rescuers_for(dee)) == [medics, linus, marlon]
  - expect (r for r in rescuers_for(cy)) == [medics, linus, marlon, harvey]
  - for: player in players
    do:
      - player.move(town)
  - wait 14m
  - expect dee.rescuer in [medics, linus, marlon]
