name: With single_player on, a menu, dialogue, cutscene or long animation stops the clock
params: {single_player: true}
players: [ana]
steps:
  - ana.join()
  - wait 4s
  - ana.open_menu()
  - wait 1m
  - ana.status()
  - expect last(log.status_shown).stopped_by == ["menu open"]
  - ana.close_menu()
  - for: scene in scenes
    do:
      - ana.start_scene(scene)
      - wait 1m
      - expect stopped(world.day_clock) == ["scene playing"]
      - ana.end_scene()
  - refuse ana.end_scene()
  - expect world.time == 6:00 AM
  - wait 3s
  - expect world.time == 6:10 AM

  # Leaving in the middle of a scene does not leave the clock stopped.
  - ana.start_scene(cutscene)
  - ana.leave()
  - ana.join()
  - wait 7s
  - expect world.time == 6:20 AM
