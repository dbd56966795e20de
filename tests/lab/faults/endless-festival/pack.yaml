format: 1
name: endless-festival
about: A main event that never ends, and keeps everyone from their beds.
extends: [coop]
guards:
  not_during_the_show:
    without: [ask]
    that: not world.main_event
    else: Hush, the show is on.
change:
  rules:
    finish_main_event: {if: "false"}
remove:
  - timers.main_event_runs_out
