name: With shared skills, the last hit teaches everyone and a profession is chosen once
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.experience[mining] = 2145
  - ana.spawn("boulder", rock)
  - bo.strike("boulder")
  - bo.strike("boulder")
  - expect ana.experience[mining] == 2150
  - ana.choose_profession(miner)
  - refuse bo.choose_profession(miner)
  - expect bo.professions == [miner]
