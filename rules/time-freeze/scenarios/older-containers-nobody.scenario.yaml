name: With the legacy owner at Nobody, a container with no owner stays so until an admin gives it away
params: {LegacyContainerOwner: Nobody}
players: [ana]
steps:
  - ana.join()
  - create containers["old"] with type = chest
  - ana.give(milk, 1)
  - ana.store("old", milk, 1)
  - ana.timefreeze_owner("old")
  - ana.leave()
  - expect last(log.owner_shown).owner == none and not containers["old"].protected
  - ana.join()
  - ana.timefreeze_owner_set("old", ana)
  - ana.leave()
  - expect containers["old"].protected
