name: A first minute. For a tour of your own, write scenarios/tour.scenario.yaml in the pack
players: [ana]
steps:
  - ana.join()
  - wait 1m
