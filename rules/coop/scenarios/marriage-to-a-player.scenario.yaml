name: A player can marry one other player, who must agree
players: [ana, bo, cy]
steps:
  - ana.join()
  - bo.join()
  - cy.join()
  - refuse ana.propose(ana)
  - refuse bo.accept_proposal(ana)
  - ana.propose(cy)
  - ana.propose(bo)
  - cy.propose(bo)
  - bo.propose(cy)
  - expect ana.spouse == none and bo.spouse == none
  - refuse cy.accept_proposal(ana)
  - bo.accept_proposal(ana)
  - expect ana.spouse == bo and bo.spouse == ana
  - refuse bo.accept_proposal(cy)
  - refuse cy.accept_proposal(bo)
  - refuse cy.propose(ana)
  - expect cy.spouse == none
