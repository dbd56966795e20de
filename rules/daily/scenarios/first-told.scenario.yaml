name: A world that is told the time late does not reset for the years since 1970
players: [ana]
steps:
  - ana.join()
  - ana.claim_daily()
  - local_time: 2026-06-01 12:00
  - expect count(log.daily_reset) == 0 and ana.streak == 1
  - wait 17h
  - expect last(log.daily_reset).days == 1 and not ana.claimed_today and ana.streak == 1
