about: After the night's sales, the morning waits until everyone has confirmed the summary.

state:
  player:
    reading_summary: {type: switch, about: They were there when the day ended and have not confirmed its summary.}

formulas:
  still_reading:
    about: Those whom the morning is waiting for.
    is: p for p in present if p.reading_summary

guards:
  not_during_the_summary:
    about: Until the morning, players can only come, go, pause, resume, ask and confirm.
    without: [ask, pausing, summary]
    that: not world.overnight
    else: The day is over. The morning comes when everyone has confirmed the summary.

commands:
  confirm_summary:
    about: Close the day's summary, and be ready for the morning.
    tags: [summary, in_bed]
    chat: /confirm
    requires:
      reading: {that: player.reading_summary, else: You have no summary to confirm.}
    do:
      close: player.reading_summary = false
      announce: emit summary_confirmed(player)

events:
  summary_shown:
    about: The day's sales are done, and the morning waits.
    message: The day is over. Confirm the summary to go on.
  summary_confirmed:
    about: A player is ready for the morning.
    fields:
      player: player
      waiting_for: {is: still_reading}
    message: "{player} is ready for the morning.{if count(waiting_for) > 0 then ' Waiting for {waiting_for}.' else ''}"

rules:
  show_summary:
    about: After the sales, everyone connected is shown the day's summary.
    after: sell_shipments
    do:
      open:
        for: player in connected
        do: player.reading_summary = true
      announce: emit summary_shown()

  leaving_closes_the_summary:
    about: Someone who leaves is not waited for, even if they come back.
    when: left
    do:
      close: player.reading_summary = false

  put_summaries_away:
    about: The morning closes the summary of anyone who was not waited for.
    after: wake_players
    for: player in players
    do:
      close: player.reading_summary = false

change:
  rules:
    dawn:
      about: The morning waits until everyone has confirmed the summary and the game is not paused.
      whenever: inherited and count(still_reading) == 0 and not world.paused

  view:
    status:
      sleep:
        about: Nobody is awaited in bed once the day is over.
        if: inherited and not world.overnight
      summary:
        about: Shows whom the morning is waiting for.
        if: count(still_reading) > 0
        text: Waiting for {still_reading} to confirm the summary.

invariants:
  summary_only_overnight:
    about: Nobody reads a summary by day, or while away.
    for: player in players
    that: not player.reading_summary or (world.overnight and player.online)
  morning_waits_for_a_reason:
    about: Only an unconfirmed summary or a pause holds the morning back.
    that: not world.overnight or world.paused or count(still_reading) > 0
