name: An elevator stop that one player reaches is open to all
params: {mine_floors: 6}
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - refuse ana.descend()
  - ana.move(mines)
  - bo.move(mines)
  - for: i in 1..4
    do:
      - ana.descend()
  - refuse bo.ride_elevator(5)
  - ana.descend()
  - ana.descend()
  - refuse ana.descend()
  - refuse bo.ride_elevator(3)
  - bo.ride_elevator(5)
  - expect ana.mine_floor == 6 and bo.mine_floor == 5
  - ana.move(town)
  - expect ana.mine_floor == 0 and ana.elevator_floor == 5
