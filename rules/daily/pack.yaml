format: 1
name: daily
about: A building block. A reset at a real hour, for the world and for each player, and streaks.

# The days between resets have numbers, and a reset comes when the clock shows a higher number than it ever has.
# So a clock that jumps over the hour brings the reset at once, and one that goes back brings no second one.

params:
  reset_hour: {value: 5, min: 0, max: 23, about: The hour of the real day at which the reset comes.}
  streak_grace_days: {value: 0, min: 0, about: Days in a row that a player can miss and keep their streak.}

state:
  world:
    reset_day: {type: whole or none, seen_by: game, about: The highest day that has begun.}
    knows_real_time: {type: switch, seen_by: game}
  player:
    reset_day: {type: whole or none, seen_by: game, about: The highest day that has begun for them.}
    had_a_reset: {type: switch, seen_by: game}
    reset_offset: {type: whole, seen_by: owner, about: Minutes by which their clock is ahead of the world's.}
    streak: {type: whole, about: The days that they have claimed in a row.}
    best_streak: whole
    days_since_claim: {type: whole or none, seen_by: owner}
    claimed_today: {is: player.days_since_claim == 0}

formulas:
  reset_day_now:
    about: The number of the day, by a clock that is so many minutes ahead.
    args: {offset: whole}
    is: floor((real.now + offset * 1m - reset_hour * 1h) / 24h)
  reset_after:
    about: The value of `real.now` at which a day ends, by such a clock.
    args: {day: whole, offset: whole}
    is: (day + 1) * 24h + reset_hour * 1h - offset * 1m
  time_to_reset:
    about: How long until a player's next reset, if the clock is not changed before then.
    args: {player: player}
    is: reset_after(player.reset_day otherwise 0, player.reset_offset) - real.now

procedures:
  claim_daily:
    about: Count today toward a player's streak. A second claim on one day does nothing.
    args: {player: player}
    if: not player.claimed_today
    do:
      note: player.days_since_claim = 0
      count: player.streak += 1
      record: player.best_streak = max(player.best_streak, player.streak)
      announce: emit daily_claimed(player, player.streak)

  realign_resets:
    about: Take the clock's word for what day it is, with no reset and no harm to any streak.
    do:
      world: world.reset_day = reset_day_now(0)
      players:
        for: player in players
        do: player.reset_day = reset_day_now(player.reset_offset)

commands:
  claim_daily:
    about: Claim today, and add to the streak.
    chat: /daily
    requires:
      once_a_day: {that: not player.claimed_today, else: You have already claimed today.}
    do:
      claim: claim_daily(player)

  set_reset_offset:
    about: The game says by how many minutes the player's clock is ahead of the world's.
    by: game
    args:
      minutes: {type: whole, min: -1560, max: 1560}
    do:
      set: player.reset_offset = minutes
      newcomer:
        if: not player.had_a_reset
        do: player.reset_day = reset_day_now(minutes)

  realign_resets:
    about: Start the resets again after the clock was set far ahead by mistake.
    by: game
    do:
      realign: realign_resets()

events:
  daily_reset:
    about: The world's reset. `days` is 1, or more if the clock jumped over several.
    fields: {days: whole}
    message: The daily reset has come.
  player_reset:
    about: A player's own reset, whether or not they are connected.
    fields: {player: player, days: whole}
    seen_by: player
    quiet: true
  daily_claimed:
    about: Hang the day's reward on this.
    fields: {player: player, streak: whole}
    message: "{player} is on day {streak} of a streak."
    seen_by: player
  streak_lost:
    fields: {player: player, streak: whole}
    message: "{player}'s streak of {streak} is over."
    seen_by: player

rules:
  learn_the_real_time:
    about: A world starts in 1970 until it is told the time, and the days since then were never played.
    whenever: not world.knows_real_time and real.now != now
    do:
      note: world.knows_real_time = true
      realign: realign_resets()

  begin_resets:
    whenever: world.reset_day == none
    do:
      note: world.reset_day = reset_day_now(0)

  begin_player_resets:
    for: player in players
    whenever: player.reset_day == none
    do:
      note: player.reset_day = reset_day_now(player.reset_offset)

  reset_the_world:
    whenever: world.reset_day != none and real.now >= reset_after(world.reset_day, 0)
    let:
      today: reset_day_now(0)
    do:
      announce: emit daily_reset(today - world.reset_day)
      note: world.reset_day = today

  reset_a_player:
    for: player in players
    whenever: player.reset_day != none and real.now >= reset_after(player.reset_day, player.reset_offset)
    let:
      today: reset_day_now(player.reset_offset)
    do:
      announce: emit player_reset(player, today - player.reset_day)
      note: player.reset_day = today
      settle: player.had_a_reset = true

  age_the_streak:
    when: player_reset
    if: player.streak > 0
    let:
      since: (player.days_since_claim otherwise 0) + days
    do:
      age: player.days_since_claim = since
      lose:
        if: since > 1 + streak_grace_days
        do:
          announce: emit streak_lost(player, player.streak)
          end: player.streak = 0

invariants:
  best_streak_is_the_best:
    for: player in players
    that: player.streak <= player.best_streak
