name: Looking at a container, or at food in it, says who is away or why it is not protected
players: [ana, bo]
steps:
  - bo.join()
  - bo.place_container("pantry", barrel)
  - bo.give(cheese, 1)
  - bo.give(wood, 1)
  - bo.store("pantry", cheese, 1)
  - bo.store("pantry", wood, 1)
  - bo.look_in("pantry")
  - 'expect last(log.looked_in).protection == "It is not protected: bo is online."'
  - ana.join()
  - ana.look_at_food("pantry", cheese)
  - 'expect last(log.looked_at_food).protection == "It is not protected: time flows normally."'
  - bo.leave()
  - ana.look_in("pantry")
  - 'expect last(log.looked_in).protection == "It is protected. Away: bo."'
  - ana.look_at_food("pantry", cheese)
  - 'expect last(log.looked_at_food).protection == "It is protected. Away: bo."'
  - refuse ana.look_at_food("pantry", milk)
  - refuse ana.look_at_food("pantry", wood)
