about: Where players can be. Walking there is the game's business.

tables:
  places:
    each: place
    columns:
      indoors: {default: false}
    rows:
      home: {indoors: true, about: The player's own farmhouse or cabin.}
      farm:
      town:
      beach:
      forest:
      mines:
      deep_cavern:
      general_store: {indoors: true}
      clinic: {indoors: true}
      saloon: {indoors: true}

state:
  player:
    place: {type: place, start: home}

commands:
  move:
    about: Go to a place.
    args: {place: place}
    let:
      origin: player.place
    do:
      go: player.place = place
      announce: emit moved(player, origin, place)

events:
  moved:
    fields: {player: player, origin: place, place: place}
    quiet: true
