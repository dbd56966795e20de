name: Players create, join, list and leave teams
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.team_list()
  - refuse ana.team_join("owls")
  - refuse ana.team_leave()
  - ana.team_create("owls")
  - refuse ana.team_create("larks")
  - refuse bo.team_create("owls")
  - bo.team_create("larks")
  - refuse bo.team_join("owls")
  - bo.team_list()
  - expect last(log.teams_listed).listing == ["owls (ana)", "larks (bo)"]
  - bo.team_leave()
  - bo.team_join("owls")
  - expect "larks" not in teams and teams["owls"].members == [ana, bo]
  - expect world.players_counted == 2 and not world.slowed
