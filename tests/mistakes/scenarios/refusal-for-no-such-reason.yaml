# Must say: not_connected
players: [ana]
steps:
  - refuse ana.leave() because not_conected
