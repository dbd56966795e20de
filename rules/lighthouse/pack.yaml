format: 1
name: lighthouse
about: Keep a light burning on a rock, through watches and tides, so that the night's ships clear the reef.

# Where to look:
#   watches.yaml   the bell, the watches and who keeps them
#   tides.yaml     the water over the reef, and rowing ashore for oil
#   lamp.yaml      the lamp and the oil that it burns
#   ships.yaml     who passes in the night, and how they fare
#   noon.yaml      what happens when the day turns, in order

ownership:
  oil_store:
    shared: true
    of: [player.oil]
    split: evenly
    merge: sum
  thanks:
    shared: false
    of: [player.thanks]
    split: evenly
    merge: sum

view:
  heading: Day {world.day} on the rock
  stamp: "{world.time}"
  days: world.day - 1
  status:
    watch: It is the {world.watch} watch.
    keeper:
      if: world.keeper != none
      text: "{world.keeper} is keeping it."
    tide: There are {world.tide} feet of water over the reef.
    oil: The lamp has {world.oil_in_lamp} of its {lamp_size} pints.
    lamp:
      if: not world.lit
      text: The lamp is out.
  steps: [noon]
