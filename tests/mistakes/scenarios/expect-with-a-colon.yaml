# Must say: colon
steps:
  - expect: world.foggy
