name: A menu does not stop the clock, even for a lone player
players: [ana]
steps:
  - ana.join()
  - ana.open_menu()
  - wait 42s
  - expect ana.in_menu and world.time == 7:00 AM
  - ana.close_menu()
  - expect not ana.in_menu
  - ana.open_menu()
  - ana.leave()
  - expect not ana.in_menu
