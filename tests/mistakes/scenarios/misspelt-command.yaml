# Must say: Did you mean `sail`?
players: [ana]
steps:
  - refuse ana.sial(quay)
