about: How fast time runs, and when the day starts and ends.

params:
  day_starts: {value: 6:00 AM, about: When players wake.}
  day_ends: {value: 2:00 AM, about: When whoever is still up passes out.}
  tick_minutes: {value: 10, min: 1, max: 1440, about: Game minutes in one step of the clock.}
  minute_length: {value: 0.7s, min: 0.001s, about: Real time that one game minute takes.}
  cavern_minute_length: {value: 0.9s, min: 0.001s, about: Real time that a minute takes in the deep cavern.}

day:
  starts: day_starts
  ends: day_ends

state:
  world:
    time: {type: time, start: day_starts, about: The time of day.}
    overnight: {type: switch, about: The day has ended and the morning has not yet come.}

formulas:
  connected:
    about: Everyone who is online.
    is: p for p in players if p.online
  present:
    about: Those who run the clock, hold up the night and can pass out.
    is: p for p in players if p.online
  timekeepers:
    about: Those who all have to be in the cavern for it to slow the clock.
    is: present
  cavern_time:
    about: Whether the cavern's slower minute applies.
    is: all(p.place == deep_cavern for p in timekeepers)
  minute_now:
    about: Real time that a game minute takes right now.
    is: if cavern_time then cavern_minute_length else minute_length

clocks:
  day_clock:
    about: Gains one for each step of the time of day.
    every: minute_now * tick_minutes
    speed: 100%
    stops_if:
      nobody_is_playing: count(present) == 0
      paused: world.paused
      main_event: world.main_event
      overnight: world.overnight
    fires: tick
    seen_by: game

events:
  tick:
    about: The clock took a step.
    quiet: true
  time_passes:
    about: Game minutes went by in the daytime. Emit this to move the time of day.
    fields: {minutes: whole}
    quiet: true

rules:
  take_a_step:
    about: The last step of a day is shorter if it has to be.
    when: tick
    do:
      pass_time: emit time_passes(clamp(day_ends - world.time, 0, tick_minutes))

  move_the_time:
    when: time_passes
    do:
      move: world.time += minutes

invariants:
  time_within_the_day:
    about: The time stays between the day's start and its end.
    that: day_starts <= world.time <= day_ends
