name: With one switch, buffs run out while their player is away
params: {buffs_run_offline: true}
players: [ana]
steps:
  - ana.join()
  - ana.give_buff(haste)
  - ana.leave()
  - wait 30s
  - expect haste not in ana.buffs
