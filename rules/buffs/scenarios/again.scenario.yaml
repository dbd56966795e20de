name: Given again, haste starts afresh, a shield lasts longer and poison stacks
players: [ana]
steps:
  - ana.join()
  - ana.give_buff(haste)
  - ana.give_buff(shield)
  - wait 20s
  - ana.give_buff(haste)
  - ana.give_buff(shield)
  - expect buff_time_left(ana, haste) == 30s and buff_time_left(ana, shield) == 1m40s
  - ana.give_buff(shield)
  - ana.give_buff(shield)
  - expect buff_time_left(ana, shield) == 3m and ana.buffs[shield] == 1
  - for: bite in 1..4
    do:
      - wait 5s
      - ana.give_buff(poison)
  - expect ana.buffs[poison] == 3
  # Haste and all the poison end in the same millisecond.
  - wait 9999ms
  - expect haste in ana.buffs and poison in ana.buffs
  - wait 1ms
  - "expect ana.buffs == {shield: 1}"
  - wait until shield not in ana.buffs
  - expect now == 3m20s and count(log.buff_ended) == 3
