about: A team is one owner. With any member online, the food of all of them spoils normally.

params:
  team_counts_once:
    value: false
    about: Count a team as one player toward the minimum, however many of its members are playing.

state:
  teams:
    each: team
    members: {is: p for p in players if p.team == team}
  player:
    team: team or none

formulas:
  head_count:
    about: How many count toward the minimum.
    is: >-
      if team_counts_once
      then count(p for p in counted if p.team == none) + count(unique(p.team for p in counted if p.team != none))
      else count(counted)

commands:
  team_create:
    about: Start a team, and join it.
    chat: /team create
    args: {name: text}
    requires:
      teamless: {that: player.team == none, else: "You are in the team {player.team}. Leave it first."}
      free: {that: name not in teams, else: "There is already a team called {name}."}
    do:
      found: create teams[name] as founded with owner = player
      join: player.team = founded
      announce: emit team_joined(player, name)

  team_join:
    about: Join a team.
    chat: /team join
    args: {name: team}
    requires:
      teamless: {that: player.team == none, else: "You are in the team {player.team}. Leave it first."}
    do:
      join: player.team = name
      announce: emit team_joined(player, name.id)

  team_leave:
    about: Leave your team. It ends when its last member leaves.
    chat: /team leave
    requires:
      in_a_team: {that: player.team != none, else: You are not in a team.}
    do:
      announce: emit team_left(player, player.team.id)
      leave: player.team = none

  team_list:
    about: Ask what teams there are, and who is in them.
    tags: [ask]
    chat: /team list
    do:
      show: emit teams_listed(player)

events:
  team_joined:
    fields: {player: player, team: text}
    message: "{player} joined the team {team}."
  team_left:
    fields: {player: player, team: text}
    message: "{player} left the team {team}."
  teams_listed:
    fields:
      player: player
      listing: {is: "'{t} ({t.members})' for t in teams"}
    message: "{if count(listing) > 0 then 'Teams: {listing}.' else 'There are no teams.'}"
    seen_by: player

rules:
  disband:
    for: team in teams
    whenever: count(team.members) == 0
    do:
      end: remove team

invariants:
  no_empty_team:
    about: Every team has a member.
    for: team in teams
    that: count(team.members) > 0
