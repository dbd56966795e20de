format: 1
name: coop
about: A shared farm with drop-in co-op, modelled on Stardew Valley 1.6.

# Where to look:
#   clock.yaml         how fast time runs, and when the day starts and ends
#   sleep.yaml         going to bed, and who is waited for
#   passing-out.yaml   the penalty for staying up
#   recovery.yaml      how rested a player wakes
#   overnight.yaml     what happens overnight, in order
#   ownership.yaml     what is shared and what is per player
