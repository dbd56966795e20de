about: The tide, which comes an hour later each day, and the boat that needs it.

params:
  tide_bells: {value: 25, min: 1, about: Bells from one high water to the next.}
  boat_depth: {value: 8, min: 0, about: Feet of water that it takes to float the boat.}

curves:
  depth:
    about: Feet of water over the reef, by how much of the time from one high water to the next has gone.
    points:
      - [0%, 12]
      - [48%, 0]
      - [52%, 0]
      - [100%, 12]

state:
  world:
    tide: {is: floor(depth((world.bells mod tide_bells) / tide_bells)), about: Feet of water over the reef.}

commands:
  row_for_oil:
    about: Row ashore and fill the store.
    chat: /row
    requires:
      off_watch: {that: world.keeper != player, else: You cannot leave the light on your watch.}
      room: {that: player.oil < store_size, else: The store is full.}
      afloat:
        that: world.tide >= boat_depth
        else: The boat needs {boat_depth} feet of water, and has {world.tide}.
    do:
      announce: emit oil_landed(player, store_size - player.oil)
      stock: player.oil = store_size

events:
  oil_landed:
    fields: {player: player, pints: whole}
    message: "{player} rows back with wet boots and a full cask."
