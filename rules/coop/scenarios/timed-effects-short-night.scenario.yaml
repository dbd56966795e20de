name: An effect that outlasts a short night has only its remainder in the morning
params: {day_ends: 5:00 AM}
players: [ana]
steps:
  - ana.join()
  - world.time = 4:30 AM
  - ana.give(coffee, 1)
  - ana.eat(coffee)
  - ana.sleep()
  # 90 of its 120 minutes were slept.
  - expect world.day == 2 and ana.effect == speed
  - wait until ana.effect == none
  - expect world.time == 6:30 AM
