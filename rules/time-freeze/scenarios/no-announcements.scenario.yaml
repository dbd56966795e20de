name: With announcements off, time slows and flows without a word
params: {AnnounceInChat: false}
players: [ana, bo]
steps:
  - ana.join()
  - expect world.slowed
  - bo.join()
  - expect not world.slowed
  - expect count(log.time_slowed) == 0 and count(log.time_flows) == 0
