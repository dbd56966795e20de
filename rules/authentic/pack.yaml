format: 1
name: authentic
about: Where Stardew Valley 1.6.15 differs from its wiki and from the co-op rules, going by the game's logic.
extends: [classic]

# Where to look:
#   recovery.yaml      waking energy and health
#   clock.yaml         the cavern, menus, pausing, and machines in an empty world
#   festivals.yaml     a whole festival stops the clock
#   wallets.yaml       the admin splits and merges, overnight
#   collections.yaml   collections are per player
#   passing-out.yaml   Marlon's free rescue
#   nightfall.yaml     winter's early dark
#   weather.yaml       the forecast, and dates with fixed weather
