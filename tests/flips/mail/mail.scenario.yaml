name: With one mailbox, a letter comes once and whoever reads it takes it
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - bo.leave()
  - ana.sleep()
  - ana.sleep()
  - bo.join()
  - expect count(log.letter_arrived) == 1 and last(log.welcome_back).mail == 1
  - bo.read_mail()
  - refuse ana.read_mail()
