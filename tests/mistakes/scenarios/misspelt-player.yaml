# Must say: Did you mean `ana`?
players: [ana]
steps:
  - anna.join()
