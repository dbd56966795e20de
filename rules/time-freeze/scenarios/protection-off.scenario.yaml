name: With protection off, an absent owner's food spoils while the date is slowed
params: {ProtectOfflineFood: false}
players: [ana, bo]
steps:
  - bo.join()
  - bo.place_container("pantry", chest)
  - bo.give(milk, 1)
  - bo.store("pantry", milk, 1)
  - bo.leave()
  - ana.join()
  - ana.look_in("pantry")
  - 'expect last(log.looked_in).protection == "It is not protected: food protection is off."'
  - ana.sleep()
  - ana.sleep()
  - expect world.slowed and containers["pantry"].contents[milk] == 0
