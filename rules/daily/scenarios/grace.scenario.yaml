name: With a day of grace, a streak outlives one missed day but not two
starts_at: 2026-06-01 12:00
params: {streak_grace_days: 1}
players: [ana]
steps:
  - ana.join()
  - ana.claim_daily()
  - wait 2d
  - ana.claim_daily()
  - expect ana.streak == 2
  - wait 3d
  - expect ana.streak == 0
