name: On a sunny morning animals graze if their door is open, head home at 5:00 PM and sleep from 7:00 PM
players: [ana]
steps:
  - ana.join()
  - ana.place_animal("daisy", cow)
  - ana.place_animal("peck", chicken)
  - refuse ana.place_animal("daisy", goat)
  - let daisy = animals["daisy"]
  - let peck = animals["peck"]
  - refuse ana.open_door(town)
  - refuse ana.close_door(barn)
  - ana.open_door(barn)
  - refuse ana.open_door(barn)
  - expect daisy.outside and not peck.outside

  # A door that is opened after the morning lets nobody out.
  - wait until world.time == 12:00 PM
  - ana.open_door(henhouse)
  - expect not peck.outside

  - wait until not daisy.outside
  - expect world.time == 5:00 PM
  - wait until daisy.asleep
  - expect world.time == 7:00 PM and peck.asleep
