format: 1
name: shared-skills
about: All players learn together.
extends: [coop]
change:
  ownership:
    skills: {shared: true}
