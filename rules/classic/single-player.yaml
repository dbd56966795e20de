about: In a single-player game, menus and scenes stop the clock.

params:
  single_player: {value: false, about: "Whether a menu, dialogue, cutscene or long animation stops the clock."}

tables:
  scenes:
    about: What can hold a player's attention, apart from a menu.
    each: scene
    rows: [dialogue, cutscene, long_animation]

state:
  player:
    scene: {type: scene or none, about: The scene that they are watching.}

formulas:
  clock_waits_for_menus:
    about: Whether menus and scenes stop the clock.
    is: single_player

commands:
  start_scene:
    about: The game shows the player a dialogue, a cutscene or a long animation.
    by: game
    args: {scene: scene}
    do:
      start: player.scene = scene

  end_scene:
    about: The game ends the scene that the player is watching.
    by: game
    requires:
      watching: {that: player.scene != none, else: No scene is playing.}
    do:
      end: player.scene = none

rules:
  cut_the_scene:
    about: A scene ends when its player leaves or falls asleep, or when the day ends.
    for: player in players
    whenever: player.scene != none and (not player.online or player.asleep or world.overnight)
    do:
      end: player.scene = none

change:
  clocks:
    day_clock:
      about: The clock also stops for a single player's menus and scenes.
      stops_if:
        menu_open: clock_waits_for_menus and any(p.in_menu for p in present)
        scene_playing: clock_waits_for_menus and any(p.scene != none for p in present)
