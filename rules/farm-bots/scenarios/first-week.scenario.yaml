name: A careful farmer's first week
about: It expects no figures, so that it can be swept and tuned.
players: [ana]
bots: {ana: careful}
starts_at: 2026-03-02 19:00
snapshot: measures
measures:
  money: ana.money at each day_started
  earned: sum(e.amount for e in log.paid)
  fees: sum(e.fee for e in log.passed_out)
steps:
  - wait until world.mornings == 7
