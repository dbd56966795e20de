# Must say: go forward
starts_at: 2026-03-29 02:30
time_zone: Europe/Paris
steps: [wait 1s]
