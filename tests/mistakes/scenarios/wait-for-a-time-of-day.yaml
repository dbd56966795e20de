# Must say: wait until
steps:
  - wait 9:00 AM
