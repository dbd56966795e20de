name: Barrels, charcoal pits, pit kilns, bloomeries, cooking, drying and cooling keep full speed
params: {calendar_speed_when_frozen: 0}
players: [ana]
steps:
  - ana.join()
  - for: job in [recipes["stew"], cooled_ingot, iron_bloom, charcoal, fired_brick, dry_straw, leather]
    do:
      - ana.give(job.input, job.count)
      - ana.place_machine("{job}", job.machine otherwise furnace)
      - ana.load("{job}", job)
  - wait until machines["stew"].ready
  - expect world.time == 7:00 AM
  - wait until machines["cooled_ingot"].ready
  - expect world.time == 8:00 AM
  - wait until machines["iron_bloom"].ready
  - expect world.time == 4:00 PM
  - wait until machines["charcoal"].ready
  - expect world.time == 12:00 AM and machines["fired_brick"].minutes_left == 120
  - ana.sleep()
  - expect machines["fired_brick"].ready and not machines["dry_straw"].ready
  - ana.sleep()
  - expect machines["dry_straw"].ready and not machines["leather"].ready
  - ana.sleep()
  - expect machines["leather"].ready and world.day == 1
