# Must say: year first
steps:
  - local_time: 03/04/2026 22:00
