name: After a clock was a year ahead by mistake, the game can start the resets again
starts_at: 2026-06-01 12:00
players: [ana]
steps:
  - ana.join()
  - local_time: 2027-06-01 12:00
  - local_time: 2026-06-01 12:00
  - wait 2d
  - expect count(log.daily_reset) == 1
  - ana.realign_resets()
  - expect count(log.daily_reset) == 1
  - wait 17h
  - expect count(log.daily_reset) == 2 and count(log.player_reset) == 2
