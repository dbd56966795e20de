format: 1
name: endless-pause
about: Only whoever paused can resume, so nothing lifts a pause once they have left.
extends: [coop]
state:
  world:
    pauser: player or none
change:
  commands:
    pause:
      do:
        remember: world.pauser = player
    resume:
      requires:
        theirs: {that: world.pauser == player, else: Only whoever paused can resume.}
