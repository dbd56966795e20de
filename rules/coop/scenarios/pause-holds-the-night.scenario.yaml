name: A paused day does not end, even when the last one awake leaves
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.sleep()
  - ana.pause()
  - bo.leave()
  - refuse ana.get_up()
  - wait 1h
  - expect world.day == 1 and ana.asleep
  - ana.resume()
  - expect world.day == 2 and not ana.asleep
