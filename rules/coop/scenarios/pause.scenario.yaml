name: Anyone may pause or resume, and a pause outlasts whoever asked for it
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - refuse ana.resume()
  - bo.pause()
  - refuse ana.pause()
  - bo.leave()
  - wait 1h
  - expect world.paused and world.time == 6:00 AM and world.machine_minutes == 0
  - refuse bo.resume()
  - ana.leave()
  - ana.join()
  - expect world.paused
  - ana.resume()
  - wait 7s
  - expect world.time == 6:10 AM
  - expect last(log.paused).player == bo and last(log.resumed).player == ana
