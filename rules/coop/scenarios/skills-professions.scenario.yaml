name: Level 5 opens one choice of profession, for the player who reached it
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.experience[farming] = 2149
  - refuse ana.choose_profession(tiller)
  - emit experience_gained(ana, farming, 1)
  - expect last(log.level_gained).level == 5
  - ana.choose_profession(tiller)
  - refuse ana.choose_profession(rancher)
  - refuse bo.choose_profession(rancher)
  - expect ana.professions == [tiller] and count(bo.professions) == 0
