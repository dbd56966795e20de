name: Villagers follow their schedules by time and weekday, and start afresh each morning
players: [ana]
steps:
  - ana.join()
  - wait until world.time == 8:50 AM
  - expect world.whereabouts[linus] == forest
  - wait 7s
  - expect world.whereabouts[linus] == beach
  - wait until world.time == 7:00 PM
  - expect world.whereabouts[harvey] == town
  - ana.sleep()
  - expect world.whereabouts[linus] == forest and world.whereabouts[harvey] == clinic
  - world.day = 5
  - wait until world.time == 7:00 PM
  - expect world.weekday == fri
  - expect world.whereabouts[linus] == forest and world.whereabouts[harvey] == saloon
  - wait until world.time == 10:00 PM
  - expect world.whereabouts[harvey] == clinic
