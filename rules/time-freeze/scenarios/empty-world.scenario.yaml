name: Ten years with nobody connected move neither the date nor the food
params: {offline_food_perish_multiplier: 0.5}
players: [ana]
steps:
  - ana.join()
  - ana.place_container("pantry", chest)
  - ana.give(milk, 1)
  - ana.store("pantry", milk, 1)
  - ana.leave()
  - wait 3650d
  - expect world.machine_minutes == 3650 * 1600
  - ana.join()
  - ana.look_at_food("pantry", milk)
  - expect last(log.looked_at_food).hours_left == 48
  - expect world.day == 1 and world.days_behind == 0
