name: In a day that ends at 4:00 AM the loss goes on growing, but nobody wakes with less than nothing
params: {day_ends: 4:00 AM}
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - bo.exert(270)
  - wait until world.time == 3:00 AM
  - ana.sleep()
  - wait until world.overnight
  - ana.energy = 1
  - ana.confirm_summary()
  - bo.confirm_summary()
  - expect ana.energy == 270 - 135 * 300 / 200 and bo.energy == 0
