about: A lone player's menus stop the clock, the cavern is slow only for them, and an empty world stands still.

formulas:
  playing_alone:
    about: Only one player is in the world.
    is: count(present) == 1

change:
  formulas:
    cavern_time:
      about: The cavern is slow only for a player who is alone in the world.
      is: inherited and playing_alone
    clock_waits_for_menus:
      about: A lone player's menus and scenes stop the clock.
      is: inherited or playing_alone

  commands:
    pause:
      about: Stop the clock for everyone. Only the admin may.
      by: admin

  clocks:
    machine_minutes:
      about: With nobody connected, machines stop too.
      stops_if:
        empty_world: count(present) == 0
