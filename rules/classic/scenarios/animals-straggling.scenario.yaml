name: Animals that are shut out stop moving at 8:00 PM, and are put inside when a player enters the farm
players: [ana]
steps:
  - ana.join()
  - ana.place_animal("daisy", cow)
  - let daisy = animals["daisy"]
  - ana.open_door(barn)
  - ana.close_door(barn)
  - ana.move(farm)
  - expect daisy.outside
  - wait until world.time == 7:50 PM
  - expect daisy.straggling and daisy.moving
  - wait 7s
  - expect not daisy.moving and daisy.asleep
  - ana.open_door(barn)
  - ana.move(town)
  - expect daisy.outside
  - ana.move(farm)
  - expect not daisy.outside
