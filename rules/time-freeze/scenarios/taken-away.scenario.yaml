name: Without the pack, a date that is behind jumps forward by the delay
about: This is coop alone, given what four slowed nights leave in a save.
packs: [coop]
players: [ana]
steps:
  - ana.join()
  - ana.sleep()
  - world.mornings = 4
  - expect world.day == 5 and last(log.date_jumped).days == 3
