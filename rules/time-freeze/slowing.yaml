about: When time is slowed, and who is counted.

params:
  min_players_for_time_flow:
    value: 2
    min: 0
    aliases: [MinPlayersForTimeFlow]
    about: Time is slowed while fewer players than this are counted.
  only_on_dedicated_server:
    value: true
    aliases: [OnlyOnDedicatedServer]
    about: Slow, protect and ignore nothing unless `dedicated_server` is true.
  dedicated_server:
    value: true
    about: Whether this world runs on a dedicated server.
  announce_in_chat:
    value: true
    aliases: [AnnounceInChat]
    about: Tell everyone when time slows and when it flows again.

state:
  world:
    players_counted: {is: head_count, about: How many count toward the minimum.}
    slowed: {is: freeze_applies and world.players_counted < min_players_for_time_flow}
    slowing_announced: {type: switch, seen_by: game}

formulas:
  freeze_applies:
    is: dedicated_server or not only_on_dedicated_server
  counted:
    about: Those who count toward the minimum.
    is: p for p in connected if not is_ignored(p) and not is_idle(p)

events:
  time_slowed:
    message: >-
      Time slows, with {world.players_counted} of {min_players_for_time_flow} players counted.
      The date {pace_of_the_date}.
  time_flows:
    message: Time flows normally again.

rules:
  announce_slowing:
    about: The first to arrive in an empty world is told too.
    whenever: announce_in_chat and world.slowed and count(connected) > 0
    do:
      note: world.slowing_announced = true
      announce: emit time_slowed()

  announce_flowing:
    whenever: world.slowing_announced and not world.slowed
    do:
      note: world.slowing_announced = false
      announce:
        if: announce_in_chat
        do: emit time_flows()

invariants:
  only_the_connected_count:
    about: No more players are counted than are connected.
    that: world.players_counted <= count(connected)
