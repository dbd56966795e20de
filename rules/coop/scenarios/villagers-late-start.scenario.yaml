name: An errand that is due by the time the day starts is not skipped
params: {day_starts: 9:00 AM}
players: [ana]
steps:
  - ana.join()
  - wait 7s
  - expect world.whereabouts[linus] == beach
