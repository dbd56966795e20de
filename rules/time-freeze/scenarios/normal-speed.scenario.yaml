name: At speed 1 the date keeps up, and food is protected all the same
params: {CalendarSpeedWhenFrozen: 1}
players: [ana, bo]
steps:
  - bo.join()
  - bo.place_container("pantry", chest)
  - bo.leave()
  - ana.join()
  - ana.sleep()
  - expect world.slowed and world.day == 2 and world.days_behind == 0
  - expect containers["pantry"].protected
