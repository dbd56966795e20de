# Must say: takes 1
players: [ana]
steps:
  - ana.sail()
