about: When fish bite. They go by the clock and not by the light. The fish are illustrative.

params:
  night_fish_from: {value: 6:00 PM, about: "When night fish start to bite, in every season."}

tables:
  fish_types:
    about: Where each fish lives, and its hours.
    each: fish_type
    columns:
      gives: item
      place: place
      bites_from: {type: time, default: day_starts}
      bites_until: {type: time, default: day_ends}
    rows:
      sunfish: {gives: sunfish, place: forest, bites_until: 7:00 PM}
      sardine: {gives: sardine, place: beach, bites_until: 7:00 PM}
      bream: {gives: bream, place: town, bites_from: night_fish_from}
      squid: {gives: squid, place: beach, bites_from: night_fish_from}

state:
  world:
    biting_fish:
      about: The fish that bite now.
      is: f for f in fish_types if f.bites_from <= world.time < f.bites_until

commands:
  catch_fish:
    about: Land a fish, at its place and in its hours.
    args: {fish: fish_type}
    requires:
      at_the_water: {that: player.place == fish.place, else: "The {fish} is caught at the {fish.place}."}
      biting:
        that: fish in world.biting_fish
        else: The {fish} bites from {fish.bites_from} to {fish.bites_until}.
    do:
      gather: player.inventory[fish.gives] += 1

change:
  tables:
    items:
      about: There are also fish and goat's milk.
      rows:
        sunfish: {sell: 30}
        sardine: {sell: 40}
        bream: {sell: 45}
        squid: {sell: 80}
