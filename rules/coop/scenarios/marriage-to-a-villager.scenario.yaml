name: A player can marry one villager, who must be single and fond of them
params: {friendship_to_marry: 500}
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - refuse ana.give_gift(abigail, quartz)
  - ana.give(quartz, 2)
  - ana.give_gift(abigail, quartz)
  - refuse ana.marry(abigail)
  - ana.give_gift(abigail, quartz)
  - expect ana.friendship[abigail] == 500 and bo.friendship[abigail] == 0
  - ana.marry(abigail)
  - expect ana.spouse == abigail and bo.spouse == none
  - ana.friendship[harvey] = 500
  - refuse ana.marry(harvey)
  - refuse ana.propose(bo)
  - bo.friendship[abigail] = 500
  - refuse bo.marry(abigail)
