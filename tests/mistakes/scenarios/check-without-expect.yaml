# Must say: `expect`
steps:
  - world.time == 8:00 AM
