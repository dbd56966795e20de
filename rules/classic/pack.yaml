format: 1
name: classic
about: The day cycle as the Stardew Valley wiki describes it.
extends: [coop]

# Where to look:
#   passing-out.yaml     safe homes, the volcano's cap, rescuers and their letters
#   exhaustion.yaml      being tired, and running out of energy
#   beds.yaml            naps, and who hears that someone went to bed
#   summary.yaml         the overnight summary that waits for everyone
#   single-player.yaml   menus and scenes that stop the clock
#   nightfall.yaml       dusk, lamps and dark rooms
#   shops.yaml, fishing.yaml, animals.yaml   what goes by the hour
