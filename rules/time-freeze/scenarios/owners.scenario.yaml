name: An admin asks who owns a container, and gives it to another player
players: [ana, bo, cy]
steps:
  - ana.join()
  - bo.join()
  - bo.place_container("pantry", chest)
  - refuse bo.timefreeze_owner("pantry")
  - refuse bo.timefreeze_owner_set("pantry", bo)
  - bo.leave()
  - ana.give(wood, 1)
  - ana.store("pantry", wood, 1)
  - ana.timefreeze_owner("pantry")
  - expect last(log.owner_shown).owner == bo and containers["pantry"].protected
  - refuse ana.timefreeze_owner_set("pantry", cy)
  - ana.timefreeze_owner_set("pantry", ana)
  - expect containers["pantry"].owner == ana and not containers["pantry"].protected
