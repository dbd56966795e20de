name: What food turns into never spoils again, even if it is food
params: {spoiled_food: bread}
players: [ana]
steps:
  - ana.join()
  - ana.place_container("pantry", chest)
  - ana.give(milk, 2)
  - ana.store("pantry", milk, 2)
  - for: night in 1..9
    do: [ana.sleep()]
  - expect containers["pantry"].contents[bread] == 2 and count(log.food_spoiled) == 1
