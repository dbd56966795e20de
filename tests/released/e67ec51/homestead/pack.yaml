format: 1
name: homestead
about: A variant of coop.
extends: [coop]
change:
  params:
    pass_out_cap: inherited / 2
    days_per_season: 14
  tables:
    items:
      columns: {was: {type: item or none}, from: {type: place, default: farm}}
      rows:
        parsnip: {sell: 40, was: parsnip_seeds}
        product: {sell: 11, from: town}
    seasons:
      rows:
        spring: {weather: {storm: 30%}}
  ownership:
    recipes: {shared: true}
  formulas:
    waking_health: {is: "max(inherited, 80)"}
  events:
    passed_out: {message: "{inherited} Ouch."}
    welcome_back:
      fields: {was: {is: player.checks}}
      message: "{inherited} Mornings missed: {was}."
  commands:
    plant:
      requires:
        in_season: {that: world.season in crop.seasons, else: "{crop} does not grow in {world.season}."}
  rules:
    pass_out: {if: inherited and player.place != home}
    reset_villagers:
      do: {was: world.real += 1}
remove:
  - rules.wake_players.do.go_home
  - commands.sleep.requires.at_home
  - commands.demolish
