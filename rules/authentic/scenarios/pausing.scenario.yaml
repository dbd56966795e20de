name: Only the admin may pause, and anyone may resume
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - refuse bo.pause()
  - ana.pause()
  - ana.leave()
  - wait 1m
  - expect world.paused and world.time == 6:00 AM
  - bo.resume()
  - expect not world.paused
