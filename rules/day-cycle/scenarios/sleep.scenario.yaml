name: The day ends when everyone who is connected is in bed
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - refuse ana.get_up()
  - ana.sleep()
  - refuse ana.sleep()
  - ana.get_up()
  - bo.sleep()
  - wait 95s
  - expect world.mornings == 0 and world.time == 7:30 AM
  - ana.sleep()
  - expect world.mornings == 1 and world.time == 6:00 AM and not ana.asleep and not bo.asleep
  # The slept minutes count, and the phases that were slept through never began.
  - expect world.game_minutes == 24 * 60 and (e.phase for e in log.phase_began) == [day, day]
  # A vote leaves with its player, and nobody waits for one who has left.
  - ana.sleep()
  - ana.leave()
  - ana.join()
  - bo.sleep()
  - expect world.mornings == 1
  - ana.leave()
  - expect world.mornings == 2
