params:
  real: {value: 60%, about: How often a bot finds something.}
state:
  world: {real: whole, procedures: list of text}
  player: {meters: whole}
  bots: {each: bot, from: place, was: item or none}
tallies:
  checks: {for: absentee in players, when: day_started, if: not absentee.online, restart_when: welcome_back}
events:
  replace: {fields: {bot: bot, was: item}, message: "{bot} brought {was} from the {bot.from}."}
commands:
  replace:
    args: {from: place}
    do:
      - create bots with from = from, owner = player
      - player.meters += 100
rules:
  bots:
    when: night
    before: grow_crops
    for: bot in bots
    if: chance(real)
    let: {found: "pick([product, wood, items['stone']])"}
    do: [bot.was = found, "emit replace(bot, found)"]
  procedures:
    after: roll_weather
    when: morning
    do: world.procedures = latest(world.procedures + "{world.day} {world.weather}", 3)
