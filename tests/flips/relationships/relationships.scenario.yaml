name: With shared relationships, gifts add up and the household has one spouse
params: {friendship_to_marry: 500}
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - refuse ana.propose(bo)
  - for: p in players
    do:
      - p.give(quartz, 1)
      - p.give_gift(abigail, quartz)
  - ana.marry(abigail)
  - expect bo.friendship[abigail] == 500 and bo.spouse == abigail
