# Must say: brackets
players: [ana]
steps:
  - ana.join
