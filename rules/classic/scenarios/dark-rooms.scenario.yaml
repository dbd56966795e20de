name: A room that is not fully lit goes dark, but not for a player who was inside until they go out and back in
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - bo.move(town)
  - wait until world.time == 8:00 PM
  - bo.move(saloon)
  - expect world.lamps_on and bo.darkness == 0
  - bo.move(home)
  - expect bo.in_dark_room and bo.darkness == 100%
  - expect not ana.in_dark_room and ana.darkness == 0
  - ana.move(farm)
  - ana.move(home)
  - expect ana.in_dark_room
  - ana.sleep()
  - bo.sleep()
  - ana.confirm_summary()
  - bo.confirm_summary()
  - expect not world.lamps_on and not ana.in_dark_room
