name: A level gained that day refills energy, for that player and that morning only
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - emit experience_gained(ana, mining, 100)
  - emit experience_gained(bo, mining, 99)
  - ana.exert(270)
  - bo.exert(200)
  - wait 14m
  - ana.confirm_summary()
  - bo.confirm_summary()
  - expect ana.energy == 270 and bo.energy == 135

  - bo.leave()
  - ana.exert(200)
  - wait 14m
  - ana.confirm_summary()
  - expect ana.energy == 135
