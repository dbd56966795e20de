name: With a share of one half, two of three end the day, but not during a pause
params: {sleep_share: 50%}
players: [ana, bo, cy]
steps:
  - ana.join()
  - bo.join()
  - cy.join()
  - ana.sleep()
  - expect sleepers_missing == 1
  - bo.sleep()
  - expect world.mornings == 1
  - ana.sleep()
  - bo.pause()
  - cy.leave()
  - expect enough_asleep and world.mornings == 1
  - ana.resume()
  - expect world.mornings == 2
