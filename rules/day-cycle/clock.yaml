about: How fast time runs, the phases of the day, and the morning.

params:
  day_starts: {value: 6:00 AM, about: When the morning comes.}
  day_ends: {value: day_starts + 24 * 60, about: "When the day is over. If that is before the morning, the rest is skipped."}
  tick_minutes: {value: 10, min: 1, max: 1440, about: Game minutes in one step of the clock.}
  minute_length: {value: 1s, min: 0.001s, about: Real time that one game minute takes.}

day:
  starts: day_starts
  ends: day_ends

tables:
  phases:
    about: The parts of a day. Each lasts until the next one starts.
    each: phase
    columns: {starts: time}
    rows:
      day: {starts: day_starts}
      dusk: {starts: 6:00 PM}
      night: {starts: 9:00 PM}

state:
  world:
    time: {type: time, start: day_starts, about: The time of day.}
    phase:
      about: The phase that started last, which may have been yesterday.
      is: last(p for p in phases_in_order if p.starts <= world.time) otherwise last(phases_in_order)
    announced_phase: {type: phase or none, seen_by: game}
    mornings: {type: whole, about: Nights that this world has been through.}

formulas:
  present:
    about: Those who run the clock and have a say in the night.
    is: p for p in players if p.online
  phases_in_order: p for p in phases sorted by p.starts

clocks:
  day_clock:
    about: Gains one for each step of the time of day.
    every: minute_length * tick_minutes
    speed: 100%
    stops_if:
      nobody_is_playing: count(present) == 0
      paused: world.paused
    fires: tick
    seen_by: game
  game_minutes:
    about: All the game minutes so far, slept ones too. Timers and meters can follow it.

procedures:
  pass_time:
    about: Move the time of day forward, but not past the day's end.
    args: {minutes: whole}
    let:
      passing: max(min(minutes, day_ends - world.time), 0)
    do:
      count: world.game_minutes += passing  # first, so that meters take them at the rate of the phase that they lie in
      move: world.time += passing

  end_the_day:
    about: Skip to the next morning.
    do:
      go_through_the_phases:  # for the sake of meters whose rate depends on the phase
        for: phase in phases_in_order
        do: pass_time(phase.starts - world.time)
      skip: world.game_minutes += max(day_starts + 24 * 60 - world.time, 0)
      set_time: world.time = day_starts
      fresh_step: restart world.day_clock
      fresh_phase:  # it begins again, even for those who went to bed in it
        if: world.phase.starts == day_starts
        do: world.announced_phase = none
      count: world.mornings += 1
      morning: emit morning()
      announce: emit day_started()

events:
  tick: {about: The clock took a step., quiet: true}
  morning: {about: A night is over. Hang on this whatever happens once a day., quiet: true}
  day_started: {about: The morning's rules are done., quiet: true}
  phase_began:
    about: A phase that is slept through does not begin.
    fields: {phase: phase}
    message: The {phase} begins.

rules:
  take_a_step:
    when: tick
    do:
      pass_time: pass_time(tick_minutes)

  day_runs_out:
    whenever: world.time >= day_ends
    do:
      end: end_the_day()

  announce_the_phase:
    whenever: world.announced_phase != world.phase
    do:
      note: world.announced_phase = world.phase
      announce: emit phase_began(world.phase)

  take_checkpoint:
    about: A save can go back to any morning.
    when: day_started
    do:
      save: checkpoint

checks:
  day_length:
    that: day_starts < day_ends <= day_starts + 24 * 60
    else: A day has to end after it starts, and within 24 hours.

invariants:
  time_within_the_day:
    about: The time stays between the day's start and its end.
    that: day_starts <= world.time <= day_ends
