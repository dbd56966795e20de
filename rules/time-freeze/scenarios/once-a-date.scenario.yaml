name: A dated letter and a festival come once, though each date lasts four mornings
players: [ana]
steps:
  - ana.join()
  - world.day = 11
  - for: night in 1..8
    do:
      - ana.sleep()
  - expect world.day == 13 and world.festival == egg_festival
  - expect count(log.letter_arrived) == 1
  - for: night in 1..3
    do:
      - ana.sleep()
      - expect world.day == 13 and world.festival == none
  - expect count(log.festival_today) == 1
