name: The clock stands still in a pause and in an empty world, and loses nothing by it
players: [ana, bo]
steps:
  - wait 1h
  - ana.join()
  - bo.join()
  - refuse ana.resume()
  - wait 4s
  - ana.pause()
  - refuse bo.pause()
  - refuse bo.sleep()
  - wait 1h
  - bo.status()
  - expect world.time == 6:00 AM and stopped(world.day_clock) == ["paused"]
  - bo.resume()
  - wait 6s
  - expect world.time == 6:10 AM
