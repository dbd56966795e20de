name: A team is one owner, and its food spoils normally with any member online
players: [ana, bo, cy]
steps:
  - bo.join()
  - bo.team_create("owls")
  - bo.place_container("pantry", chest)
  - bo.give(milk, 1)
  - bo.store("pantry", milk, 1)
  - bo.leave()
  - ana.join()
  - ana.team_join("owls")
  - expect world.slowed and not containers["pantry"].protected
  - ana.sleep()
  - ana.leave()
  - cy.join()
  - cy.sleep()
  - cy.look_at_food("pantry", milk)
  - expect last(log.looked_at_food).hours_left == 24
  - 'expect last(log.looked_at_food).protection == "It is protected. Away: bo, ana."'
  - cy.leave()
  - ana.join()
  - ana.team_leave()
  - expect containers["pantry"].protected
