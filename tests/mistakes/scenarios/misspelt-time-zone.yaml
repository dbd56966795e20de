# Must say: Did you mean `Europe/Paris`?
starts_at: 2026-03-28 22:00
time_zone: europe/paris
steps: [wait 1s]
