name: At a multiplier of 0.1 protected food ages ten times slower, though nobody looks
params: {OfflineFoodPerishMultiplier: 0.1}
players: [ana, bo]
steps:
  - bo.join()
  - bo.place_container("pantry", shelf)
  - bo.give(milk, 1)
  - bo.store("pantry", milk, 1)
  - bo.sleep()
  - bo.leave()
  # One of its two days is left, and lasts ten.
  - ana.join()
  - ana.timefreeze()
  - expect last(log.freeze_reported).protection == "Absent owners' food ages at 10% speed."
  - for: night in 1..10
    do:
      - expect containers["pantry"].contents[milk] == 1
      - ana.sleep()
  - expect containers["pantry"].contents[milk] == 0 and count(log.food_spoiled) == 1
