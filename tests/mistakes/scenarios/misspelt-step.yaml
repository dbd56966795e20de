# Must say: Did you mean `expect`?
steps:
  - expct world.foggy
