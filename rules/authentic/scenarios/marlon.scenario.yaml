name: Marlon's rescue is free, and the others still charge
about: This seed draws the medics, Linus and Marlon, in that order.
seed: 419
players: [ana, bo, cy]
steps:
  - ana.join()
  - bo.join()
  - cy.join()
  - for: player in players
    do:
      - player.move(mines)
  - wait 14m
  - expect (p.rescuer for p in players) == [medics, linus, marlon]
  - expect (e.fee for e in log.passed_out) == [50, 45, 0] and cy.money == 405
  - for: player in players
    do:
      - player.confirm_summary()
  - expect last(cy.mailbox).text == "{rescuers['marlon'].letter} There is no fee."
