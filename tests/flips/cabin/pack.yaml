format: 1
name: one-cabin
about: All players live in one cabin.
extends: [coop]
change:
  ownership:
    cabin: {shared: true}
