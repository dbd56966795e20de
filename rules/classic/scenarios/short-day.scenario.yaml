name: In a day that ends at 10:00 PM nobody gets tired, and the saloon is open to the end
params: {day_ends: 10:00 PM}
players: [ana]
steps:
  - ana.join()
  - wait until world.time == 9:50 PM
  - expect not ana.tired and world.open_shops == [saloon]
