name: Each rescuer writes the next morning, and Linus names no sum though it is paid and kept
about: This seed draws the four rescuers in the order of their rows.
seed: 419
players: [ana, bo, cy, dee]
steps:
  - ana.join()
  - bo.join()
  - cy.join()
  - dee.join()
  - ana.money = 10000
  - for: player in players
    do:
      - player.move(town)
  - wait 14m
  - expect (p.rescuer for p in players) == [medics, linus, marlon, harvey]
  - expect all(count(p.mailbox) == 0 for p in players)
  - ana.confirm_summary()
  - bo.confirm_summary()
  - cy.confirm_summary()

  # A letter also reaches someone who has left.
  - dee.leave()
  - expect last(ana.mailbox).text == "{rescuers['medics'].letter} The fee was 1000g."
  - expect last(bo.mailbox).text == rescuers["linus"].letter and bo.rescue_fee == 900
  - expect last(cy.mailbox).text == "{rescuers['marlon'].letter} The fee was 810g."
  - expect last(dee.mailbox).sender == "Harvey" and dee.rescue_fee == 729
  - expect ana.money == 10000 - 1000 - 900 - 810 - 729
