name: Passing out is free at home, capped at 1,000g in town and at 2,500g in the volcano
players: [ana, bo, cy]
steps:
  - ana.join()
  - bo.join()
  - cy.join()
  - ana.money = 50000
  - bo.move(town)
  - cy.move(volcano)
  - wait 14m
  - expect (e.fee for e in log.passed_out) == [0, 1000, 2500]
  - expect (e.player for e in log.rescued) == [bo, cy]
  - for: player in players
    do:
      - player.confirm_summary()
  - expect ana.money == 46500 and count(ana.mailbox) == 0
  - expect all(p.energy == 135 and p.place == home for p in players)

  # Under the cap, the volcano takes the usual tenth.
  - ana.money = 15000
  - ana.move(volcano)
  - wait 14m
  - expect ana.money == 13500
