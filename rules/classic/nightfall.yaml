about: Dusk outdoors, and lamps and dark rooms indoors. The length of dusk and which rooms are lit are illustrative.

curves:
  dusk:
    about: How dark it is outdoors, by minutes from nightfall.
    points:
      - [-120, 0%]
      - [0, 100%]

state:
  world:
    nightfall: {is: world.season.nightfall, about: When night falls today.}
    darkness: {is: dusk(world.time - world.nightfall), about: "How dark it is outdoors, from 0 to 1."}
    lamps_on: {is: world.time >= world.nightfall, about: The lamps are on indoors.}
  player:
    inside_since_daylight: {type: place or none, about: The room that they have not left since night fell., seen_by: owner}
    in_dark_room:
      about: Night has fallen, the room is not fully lit, and they came in after dark.
      is: >-
        world.lamps_on and player.place.indoors and not player.place.fully_lit
        and player.place != player.inside_since_daylight
    darkness:
      about: How dark it is where they stand, from 0 to 1.
      is: if player.in_dark_room or not player.place.indoors then world.darkness else 0

events:
  night_fell:
    about: It is nightfall.
    message: Night falls, and the lamps come on.

rules:
  light_the_lamps:
    about: At nightfall the lamps come on. A room stays bright for whoever is already in it.
    whenever: world.lamps_on
    do:
      stay_bright:
        for: player in connected
        if: player.place.indoors
        do: player.inside_since_daylight = player.place
      announce: emit night_fell()

  step_outside:
    about: Once a player has gone out, the room is as dark for them as for anyone.
    for: player in players
    whenever: >-
      player.inside_since_daylight != none
      and (player.place != player.inside_since_daylight or not world.lamps_on)
    do:
      forget: player.inside_since_daylight = none

change:
  tables:
    seasons:
      about: Night falls at 8:00 PM, in fall at 7:00 PM and in winter at 6:00 PM.
      columns:
        nightfall: {default: 8:00 PM, about: When it is fully dark outdoors and the lamps come on.}
      rows:
        fall: {nightfall: 7:00 PM}
        winter: {nightfall: 6:00 PM}

    places:
      columns:
        fully_lit: {default: false, about: Its lamps keep the whole room bright at night.}
      rows:
        clinic: {fully_lit: true}
        saloon: {fully_lit: true}
