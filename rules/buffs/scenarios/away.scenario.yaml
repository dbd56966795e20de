name: A buff waits for a player who is away
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.give_buff(haste)
  - bo.give_buff(haste)
  - wait 10s
  - ana.leave()
  - wait 3d
  - ana.join()
  - expect buff_time_left(ana, haste) == 20s and haste not in bo.buffs
