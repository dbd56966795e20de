name: On the night that has two o'clock twice, a reset at two comes once
starts_at: 2026-10-24 22:00
time_zone: Europe/Paris
params: {reset_hour: 2}
players: [ana]
steps:
  - ana.join()
  - wait 4h
  - expect real.time == 2h and count(log.daily_reset) == 1
  - wait 1h
  - expect real.time == 2h and count(log.daily_reset) == 1 and count(log.player_reset) == 1
  - wait until count(log.daily_reset) == 2
  - expect real.time == 2h and now == 4h + 25h
