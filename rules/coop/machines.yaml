about: Machines, which work by day, overnight and while nobody is connected.

params:
  night_hour_minutes: {value: 100, min: 0, about: Machine minutes for each hour from the day's end to its start.}
  offline_cycle: {value: 24h, min: 1s, about: Real time with nobody connected that gives machines one full day.}

tables:
  machine_types:
    each: machine_type
    about: Those from `sealed_barrel` on are illustrative.
    rows:
      [furnace, keg, preserves_jar, oil_maker, cheese_press,
       sealed_barrel, charcoal_pit, pit_kiln, bloomery, firepit, drying_rack, ingot_mould]

state:
  machines:
    each: machine
    type: machine_type
    recipe: {type: recipe or none, about: What it is making or has made.}
    done_at: {type: whole or none, about: The machine minute at which its job is done.}
    ready: {is: machine.recipe != none and machine.done_at == none}
    minutes_left: {is: if machine.done_at == none then 0 else machine.done_at - world.machine_minutes}

formulas:
  machine_minutes_a_night:
    is: floor((day_starts + 24 * 60 - day_ends) / 60 * night_hour_minutes)
  machine_minutes_a_day:
    is: day_ends - day_starts + machine_minutes_a_night

clocks:
  machine_minutes:
    about: All the minutes that machines have been given. It runs by itself only in an empty world whose clock stands still.
    every: offline_cycle / machine_minutes_a_day
    stops_if:
      someone_is_playing: count(present) > 0 or count(stopped(world.day_clock)) == 0  # or the day goes on as if they were
      paused: world.paused

timers:
  job_done:
    for: machine in machines
    at: done_at
    clock: machine_minutes
    fires: machine_finished

commands:
  place_machine:
    about: Set down an empty machine.
    args: {id: text, machine: machine_type}
    requires:
      free: {that: id not in machines, else: "There is already a machine called {id}."}
    do:
      place: create machines[id] with type = machine, owner = player

  load:
    about: Start a machine on a recipe, which takes the recipe's input.
    args: {id: machine, recipe: recipe}
    requires:
      empty: {that: id.recipe == none, else: "{id} is not empty."}
      right_machine: {that: recipe.machine == id.type, else: "A {id.type} cannot make {recipe}."}
      has_input:
        that: player.inventory[recipe.input] >= recipe.count
        else: That takes {recipe.count} {recipe.input}.
    do:
      use: player.inventory[recipe.input] -= recipe.count
      fill: id.recipe = recipe
      start: id.done_at = world.machine_minutes + recipe.minutes

  collect:
    about: Take what a machine has made.
    args: {id: machine}
    requires:
      loaded: {that: id.recipe != none, else: "{id} is empty."}
      ready: {that: id.ready, else: "{id} needs {id.minutes_left} more minutes."}
    do:
      gather: player.inventory[id.recipe.makes] += 1
      empty: id.recipe = none

events:
  machine_finished:
    fields: {machine: machine}
    message: The {machine.type} {machine} has finished.

rules:
  machines_work_by_day:
    when: time_passes
    do:
      run: world.machine_minutes += minutes
