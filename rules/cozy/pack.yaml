format: 1
name: cozy
about: Days twice as long, no fee for passing out, and everyone wakes rested.
extends: [coop]
params:
  day_stretch: {value: 2, type: number, min: 0.01, about: How many times as long a day lasts in real time.}
change:
  params:
    pass_out_share: 0%
  clocks:
    day_clock: {speed: inherited / day_stretch}
  formulas:
    waking_energy: max(inherited, player.max_energy)
    waking_health: max(inherited, player.max_health)
