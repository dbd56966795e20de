name: On classic, the bots step out of the summary and the morning comes
packs: [classic, farm-bots]
params: {careful_plots: 2, greedy_plots: 2}
players: [ana, bo]
bots: {ana: careful, bo: greedy}
snapshot: measures
measures:
  money: ana.money at each day_started
steps:
  - wait until world.mornings == 2
  - expect count(log.summary_shown) == 2 and count(log.left) == 4
  - expect (e.player for e in log.passed_out) == [bo, bo]
