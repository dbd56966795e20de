about: The animals' day. The kinds of animal and the hearts are illustrative.

params:
  animals_go_out_until: {value: 12:00 PM, about: The end of the morning in which animals go out to graze.}
  animals_head_home: {value: 5:00 PM, about: When grazing animals head home.}
  animals_fall_asleep: {value: 7:00 PM, about: When animals that are indoors fall asleep.}
  animals_stop_moving: {value: 8:00 PM, about: When animals that are still outside stop and sleep where they stand.}
  petting_hearts: {value: 1, min: 0, about: Hearts that a day's petting earns.}
  milking_hearts: {value: 1, min: 0, about: Hearts that a day's milking earns.}
  max_hearts: {value: 5, min: 0, about: The most hearts that an animal can have.}

tables:
  animal_types:
    about: Where each kind of animal lives, and what milking it gives.
    each: animal_type
    columns:
      house: place
      milk: item or none
    rows:
      cow: {house: barn, milk: milk}
      goat: {house: barn, milk: goat_milk}
      chicken: {house: henhouse}

state:
  world:
    open_doors: {type: list of place, about: The animal houses whose doors are open.}
  animals:
    about: The farm's animals.
    each: animal
    type: animal_type
    spot: {type: whole, about: "Where it stands in its house, from 1."}
    hearts: whole
    outside: switch
    petted_today: switch
    milked_today: switch
    door_open: {is: animal.type.house in world.open_doors}
    moving: {is: world.time < animals_stop_moving and not animal.asleep}
    asleep: {is: world.time >= (if animal.outside then animals_stop_moving else animals_fall_asleep)}
    straggling: {is: animal.outside and not grazing_time, about: It is outside when it should be at home.}

formulas:
  grazing_time:
    about: Whether animals want to be outside.
    is: world.weather.good_for_grazing and world.time < animals_head_home and not world.overnight
  animals_of:
    about: The animals that live in one house.
    args: {house: place}
    is: a for a in animals if a.type.house == house

commands:
  place_animal:
    about: Bring a new animal into its house.
    args: {id: text, animal: animal_type}
    requires:
      free: {that: id not in animals, else: "There is already an animal called {id}."}
    do:
      place: create animals[id] with type = animal, owner = player, spot = count(animals_of(animal.house)) + 1

  open_door:
    about: Open the animals' door of a house.
    args: {house: place}
    requires:
      has_a_door: {that: any(t.house == house for t in animal_types), else: "No animals live in the {house}."}
      shut: {that: house not in world.open_doors, else: That door is already open.}
    do:
      open: world.open_doors += house

  close_door:
    about: Close the animals' door of a house.
    args: {house: place}
    requires:
      open: {that: house in world.open_doors, else: That door is not open.}
    do:
      close: world.open_doors -= house

  pet:
    about: Pet an animal that is awake, once a day.
    args: {id: animal}
    requires:
      awake: {that: not id.asleep, else: "{id} is asleep."}
      once_a_day: {that: not id.petted_today, else: "{id} has been petted today."}
    do:
      once: id.petted_today = true
      warm: id.hearts = min(id.hearts + petting_hearts, max_hearts)

  milk:
    about: Milk a cow or a goat, at any hour, once a day.
    args: {id: animal}
    requires:
      gives_milk: {that: id.type.milk != none, else: "A {id.type} gives no milk."}
      once_a_day: {that: not id.milked_today, else: "{id} has been milked today."}
    do:
      once: id.milked_today = true
      gather: player.inventory[id.type.milk] += 1
      warm: id.hearts = min(id.hearts + milking_hearts, max_hearts)

rules:
  go_out_to_graze:
    about: On a sunny morning, animals go out if their door is open.
    for: animal in animals
    whenever: grazing_time and world.time < animals_go_out_until and animal.door_open and not animal.outside
    do:
      go_out: animal.outside = true

  head_home:
    about: When grazing is over, animals go in if their door is open and they are still moving.
    for: animal in animals
    whenever: animal.straggling and animal.door_open and animal.moving
    do:
      go_in: animal.outside = false

  bring_in_stragglers:
    about: Stragglers are put inside when a player enters the farm.
    when: moved
    for: animal in animals
    if: place == farm and origin != farm and animal.straggling
    do:
      put_in: animal.outside = false

  shuffle_spots:
    about: Entering an animal house shuffles the spots of those that live there.
    when: moved
    if: place != origin
    let:
      herd: shuffle(animals_of(place))
    do:
      reseat:
        for: spot in 1..count(herd)
        do: herd[spot].spot = spot

  wake_animals:
    about: Each morning an animal can be petted and milked again.
    before: wake_players
    for: animal in animals
    do:
      petting: animal.petted_today = false
      milking: animal.milked_today = false

change:
  tables:
    places:
      rows:
        barn: {indoors: true, about: Where cows and goats live.}
        henhouse: {indoors: true, about: Where chickens live.}
    weathers:
      about: Animals graze only in the sun.
      columns:
        good_for_grazing: {default: false, about: Animals go out in this weather.}
      rows:
        sun: {good_for_grazing: true}
    items:
      rows:
        goat_milk: {sell: 225, energy: 60}

  ownership:
    farm:
      about: Animals belong to the farm.
      of: [inherited, animals]

invariants:
  one_animal_to_a_spot:
    about: No two animals of a house stand on the same spot.
    for: animal in animals
    that: count(a for a in animals_of(animal.type.house) if a.spot == animal.spot) == 1
