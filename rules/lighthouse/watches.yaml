about: Time on the rock. A bell rings every half hour, and the day runs from noon to noon, as it does at sea.

params:
  bell_length: {value: 5s, min: 0.001s, about: Real time from one bell to the next.}

day:
  starts: 12:00 PM
  ends: 12:00 PM

tables:
  watches:
    each: watch
    columns:
      begins: time
      remark: text
    rows:
      afternoon: {begins: 12:00 PM, remark: Gulls doze on the rail.}
      dog: {begins: 4:00 PM, remark: The kettle is on.}
      first: {begins: 8:00 PM, remark: The last light leaves the sea.}
      middle: {begins: 12:00 AM, remark: The stairs creak by themselves.}
      morning: {begins: 4:00 AM, remark: The east turns grey.}
      forenoon: {begins: 8:00 AM, remark: There is brass to polish.}

state:
  world:
    day: {start: 1, min: 1}
    time: {is: 12:00 PM + (world.bells mod 48) * 30}
    watch: {is: last(w for w in watches if w.begins <= world.time)}
    keeper: {type: player or none, about: Who has this watch.}

clocks:
  bells:
    about: Half hours since the first noon.
    every: bell_length
    stops_if:
      nobody_on_the_rock: not any(p.online for p in players)
    fires: bell

commands:
  take_watch:
    about: Keep this watch, if nobody else does.
    chat: /watch
    requires:
      free: {that: world.keeper == none, else: "{world.keeper} has this watch."}
    do:
      take: world.keeper = player
      announce: emit watch_taken(player)

events:
  bell: {quiet: true}
  watch_taken:
    fields: {player: player}
    message: "{player} takes the {world.watch} watch."
  watch_began:
    fields: {watch: watch}
    message: Eight bells, and the {watch} watch begins. {watch.remark}

rules:
  turn_the_day:
    when: bell
    if: world.time == 12:00 PM
    do:
      noon: emit noon()

  change_the_watch:
    when: bell
    if: world.time == world.watch.begins
    do:
      relieve: world.keeper = none
      announce: emit watch_began(world.watch)

  leave_the_watch:
    when: left
    if: world.keeper == player
    do:
      relieve: world.keeper = none

invariants:
  keeper_on_the_rock:
    about: Nobody keeps a watch from afar.
    that: world.keeper == none or world.keeper.online
