name: Past midnight the loss goes by the clock's digits, unrounded, and health is always full
players: [ana, bo, cy, dee]
steps:
  - ana.join()
  - bo.join()
  - cy.join()
  - dee.join()
  - wait until world.time == 12:00 AM
  - ana.sleep()
  - wait until world.time == 12:50 AM
  - bo.sleep()
  - wait until world.time == 1:00 AM
  - cy.sleep()
  - wait until world.overnight

  # Set only now, so that resting in bed does not add to them.
  - for: player in players
    do:
      - player.energy = 1
      - player.health = 1
      - player.confirm_summary()
  - expect ana.energy == 270
  - expect bo.energy == 270 - 135 * 50 / 200
  - expect cy.energy == 270 - 135 * 100 / 200
  - expect dee.energy == 135
  - expect all(p.health == 100 for p in players)
