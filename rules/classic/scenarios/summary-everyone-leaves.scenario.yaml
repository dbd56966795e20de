name: If all leave during the summary the morning comes, unless the game is paused
players: [ana]
steps:
  - ana.join()
  - ana.sleep()
  - ana.leave()
  - expect world.day == 2 and world.time == 6:00 AM

  - ana.join()
  - ana.sleep()
  - ana.pause()
  - ana.leave()
  - expect world.day == 2
  - ana.join()
  - ana.resume()
  - expect world.day == 3
