name: Each player's day turns at five by their own clock, and changing it gains them no day
starts_at: 2026-06-01 06:00
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  # For bo it is still 22:00 on the day before.
  - bo.set_reset_offset(-8 * 60)
  - expect time_to_reset(ana) == 23h and time_to_reset(bo) == 7h
  - wait 7h
  - expect (e.player for e in log.player_reset) == [bo] and count(log.daily_reset) == 0
  - bo.claim_daily()
  - bo.set_reset_offset(-10 * 60)
  - wait 3h
  - refuse bo.claim_daily()
  # Going east brings tomorrow sooner, but only once.
  - bo.set_reset_offset(14 * 60)
  - bo.claim_daily()
  - bo.set_reset_offset(0)
  - bo.set_reset_offset(14 * 60)
  - refuse bo.claim_daily()
  - expect bo.streak == 2
