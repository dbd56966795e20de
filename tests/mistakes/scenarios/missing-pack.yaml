# Must say: Did you mean `harbour`?
packs: [harbor]
steps:
  - wait 1s
