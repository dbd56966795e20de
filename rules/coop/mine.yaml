about: The mine and its elevator.

params:
  mine_floors: {value: 120, min: 1, about: How deep the mine goes.}
  elevator_spacing: {value: 5, min: 1, about: Floors from one elevator stop to the next.}

state:
  player:
    mine_floor: {type: whole, about: The floor that they are on.}
    elevator_floor: {type: whole, about: The deepest stop that has been reached.}

guards:
  in_the_mines:
    with: [underground]
    that: player.place == mines
    else: You are not in the mines.

commands:
  descend:
    about: Go one floor down. Reaching an elevator stop opens it.
    tags: [underground]
    requires:
      not_at_bottom: {that: player.mine_floor < mine_floors, else: This is the bottom of the mine.}
    do:
      climb_down: player.mine_floor += 1
      open_stop:
        if: player.mine_floor mod elevator_spacing == 0
        do: player.elevator_floor = max(player.elevator_floor, player.mine_floor)

  ride_elevator:
    about: Go to a stop that has been reached.
    tags: [underground]
    args:
      floor: {type: whole, min: 0}
    requires:
      is_a_stop: {that: floor mod elevator_spacing == 0, else: "The elevator has no stop at floor {floor}."}
      reached: {that: floor <= player.elevator_floor, else: "Floor {floor} has not been reached yet."}
    do:
      ride: player.mine_floor = floor

rules:
  leave_the_mines:
    for: player in players
    whenever: player.place != mines and player.mine_floor > 0
    do:
      surface: player.mine_floor = 0
