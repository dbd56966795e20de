name: At 2:00 AM a paused or empty world waits, and only those there when it goes on pass out
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.pause()
  - world.time = 2:00 AM
  - ana.leave()
  - bo.leave()
  - wait 1h
  - bo.join()
  - expect world.day == 1 and count(log.passed_out) == 0
  - bo.resume()
  - expect world.day == 2 and [e.player for e in log.passed_out] == [bo]
