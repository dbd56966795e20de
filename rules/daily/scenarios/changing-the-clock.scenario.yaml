name: Setting the clock back and forth wins no second reset and loses none
starts_at: 2026-06-01 12:00
players: [ana]
steps:
  - ana.join()
  - ana.claim_daily()
  - local_time: 2026-06-02 09:00
  - expect count(log.daily_reset) == 1
  - ana.claim_daily()
  - local_time: 2026-06-01 12:00
  - wait 1d
  - refuse ana.claim_daily()
  - expect count(log.daily_reset) == 1 and ana.streak == 2 and time_to_reset(ana) == 17h
  # A jump over three resets is one that counts for three.
  - local_time: 2026-06-05 12:00
  - expect count(log.daily_reset) == 2 and last(log.daily_reset).days == 3 and ana.streak == 0
