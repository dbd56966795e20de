name: Experience goes to whoever lands the last hit or swing
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.spawn("slime", monster)
  - ana.spawn("oak", tree)
  - ana.spawn("boulder", rock)
  - refuse bo.spawn("oak", tree)
  - ana.strike("slime")
  - ana.strike("slime")
  - bo.strike("slime")
  - refuse ana.strike("slime")
  - expect bo.experience[combat] == 20 and ana.experience[combat] == 0
  - for: i in 1..4
    do:
      - bo.strike("oak")
  - ana.strike("oak")
  - expect ana.experience[foraging] == 12 and bo.experience[foraging] == 0 and ana.inventory[wood] == 1
  - ana.strike("boulder")
  - bo.strike("boulder")
  - expect bo.experience[mining] == 5 and ana.experience[mining] == 0
