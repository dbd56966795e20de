name: With the mine per player, a stop is open only to whoever reached it
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.move(mines)
  - bo.move(mines)
  - for: i in 1..5
    do:
      - ana.descend()
  - refuse bo.ride_elevator(5)
  - ana.ride_elevator(5)
  - expect ana.elevator_floor == 5 and bo.elevator_floor == 0
