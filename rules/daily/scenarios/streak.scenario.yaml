name: A streak grows with each day that is claimed, and ends when a whole day is missed
starts_at: 2026-06-01 12:00
players: [ana]
steps:
  - ana.join()
  - for: day in 1..3
    do:
      - ana.claim_daily()
      - wait 1d
  - claim_daily(ana)
  - claim_daily(ana)
  - expect ana.streak == 4
  - ana.leave()
  - wait 1d
  - expect ana.streak == 4
  - wait 3d
  - ana.join()
  - expect ana.streak == 0 and count(log.streak_lost) == 1
  - ana.claim_daily()
  - expect ana.streak == 1 and ana.best_streak == 4
