name: With single_player off, not even a lone player's menu or scene stops the clock
players: [ana]
steps:
  - ana.join()
  - ana.open_menu()
  - ana.start_scene(dialogue)
  - wait 42s
  - expect world.time == 7:00 AM
