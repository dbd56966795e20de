name: With no light the tide decides, and the tug comes at noon
players: [ada]
steps:
  - ada.join()
  - wait until world.watch == morning
  - expect world.aground == [mail_packet] and count(log.scraped_over) == 2
  - wait until world.day == 2
  - expect count(world.aground) == 0
  # The tide is an hour later, which leaves the collier one foot short.
  - wait until world.watch == morning
  - expect world.aground == [mail_packet, collier] and ada.thanks == 0
