format: 1
name: time-freeze
about: For small servers. While few are playing, the date slows and absent players' food keeps.
extends: [coop]

# Modelled on the MP Time Fix mod for Vintage Story. The aliases of the params are the keys of its darkmpfix.json.
#
# Where to look:
#   slowing.yaml      when time is slowed, and who is counted
#   idling.yaml       players who stop counting because they do nothing
#   game-modes.yaml   players who never count
#   date.yaml         the slowed date, and the unslowed one
#   climate.yaml      what follows the date: temperature, snow, leaves and daylight
#   full-speed.yaml   what does not: the moon, and work that takes time
#   growth.yaml       trees, bushes and young animals
#   food.yaml         how food spoils
#   protection.yaml   when it does not
#   owners.yaml       whose container it is
#   teams.yaml        several players as one owner
#   reports.yaml      /timefreeze
