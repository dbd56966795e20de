name: On the night that has no two o'clock, a reset at two comes at three
starts_at: 2026-03-28 22:00
time_zone: Europe/Paris
params: {reset_hour: 2}
players: [ana]
steps:
  - ana.join()
  - wait 3h59m59s
  - expect count(log.daily_reset) == 0
  - wait 1s
  - expect real.hour == 3 and count(log.daily_reset) == 1 and count(log.player_reset) == 1
  - wait until count(log.daily_reset) == 2
  - expect real.time == 2h and now == 4h + 23h
