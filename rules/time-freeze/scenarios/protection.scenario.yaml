name: An absent owner's food keeps while time is slowed, and spoils normally with enough players
params: {spoiled_food: none}
players: [ana, bo, cy]
steps:
  - bo.join()
  - bo.place_container("pantry", vessel)
  - bo.give(milk, 2)
  - bo.store("pantry", milk, 2)
  - expect containers["pantry"].owner == bo and not containers["pantry"].protected
  - bo.sleep()
  - bo.leave()
  - ana.join()
  - for: night in 1..3
    do:
      - ana.sleep()
  - ana.look_at_food("pantry", milk)
  - expect containers["pantry"].protected and last(log.looked_at_food).hours_left == 24
  - cy.join()
  - expect not containers["pantry"].protected
  - ana.sleep()
  - cy.sleep()
  - expect count(containers["pantry"].contents) == 0 and last(log.food_spoiled).count == 2
