name: With an empty wallet the letter says that there is no fee, and it comes only once
seed: 419
players: [ana]
steps:
  - ana.join()
  - ana.money = 0
  - ana.move(beach)
  - wait 14m
  - ana.confirm_summary()
  - expect last(ana.mailbox).text == "{rescuers['medics'].letter} There is no fee."
  - ana.sleep()
  - ana.confirm_summary()
  - expect count(l for l in ana.mailbox if l.sender == rescuers["medics"].title) == 1
