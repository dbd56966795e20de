name: A date that trails the mornings jumps ahead by the delay
about: This is the state that a pack which slowed the date leaves behind when it is taken away.
players: [ana]
steps:
  - ana.join()
  - ana.give(parsnip_seeds, 1)
  - ana.plant("plot", parsnip)
  - world.mornings = 30
  - expect world.season == summer and world.day == 3 and world.weekday == wed
  - expect last(log.date_jumped).days == 30 and "plot" not in crops
