name: A letter with a year comes once, the others yearly, and a mailbox keeps only its latest
params: {mailbox_size: 1}
players: [ana]
steps:
  - ana.join()
  - world.year = 2
  - world.day = 2
  - ana.sleep()
  - expect count(ana.mailbox) == 0
  - world.day = 11
  - ana.sleep()
  - world.day = 28
  - ana.sleep()
  - expect count(log.letter_arrived) == 2
  - expect [letter.text for letter in ana.mailbox] == ["Summer seeds are in."]
