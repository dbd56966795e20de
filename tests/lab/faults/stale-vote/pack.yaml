format: 1
name: stale-vote
about: Leaving does not withdraw a sleep vote.
extends: [coop]
remove:
  - rules.leaving_withdraws_sleep
