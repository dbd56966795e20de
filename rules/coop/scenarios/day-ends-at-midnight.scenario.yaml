name: When the day ends at midnight, sleepers wake rested and passing out still halves energy
params: {day_ends: 12:00 AM}
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - wait until world.time == 11:50 PM
  - ana.sleep()
  - wait 7s
  - expect world.day == 2 and ana.energy == 270 and bo.energy == 135
  - expect world.machine_minutes == 18 * 60 + 600
