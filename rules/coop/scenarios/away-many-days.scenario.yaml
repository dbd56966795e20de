name: The summary counts every day and letter, however few the mailbox keeps
params: {days_per_season: 3, mailbox_size: 1}
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - bo.leave()
  - for: night in 1..15
    do:
      - ana.sleep()
  - bo.join()
  # Spring 3 of year 1, and summer 1 of both years.
  - expect world.year == 2 and last(log.welcome_back).days == 15 and last(log.welcome_back).mail == 3
  - expect count(bo.mailbox) == 1
