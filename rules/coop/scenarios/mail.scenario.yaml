name: Mail for the new date reaches offline players too, and is read oldest first
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - refuse ana.read_mail()
  - bo.leave()
  - ana.sleep()
  - expect count(log.letter_arrived) == 0
  - ana.sleep()
  - expect world.day == 3 and count(ana.mailbox) == 1 and count(bo.mailbox) == 1
  - world.day = 11
  - ana.sleep()
  - ana.read_mail()
  - expect last(log.letter_read).text == "Welcome to the valley."
  - expect count(ana.mailbox) == 1 and count(bo.mailbox) == 2
