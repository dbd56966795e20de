name: A buff can be ended early, and the others run on
players: [ana]
steps:
  - ana.join()
  - give_buff(ana, poison)
  - give_buff(ana, haste)
  - ana.end_buff(poison)
  - refuse ana.end_buff(poison)
  - end_buff(ana, poison)
  - expect count(log.buff_ended) == 1 and buff_time_left(ana, poison) == 0s
  - wait until count(ana.buffs) == 0
  - expect now == 30s
