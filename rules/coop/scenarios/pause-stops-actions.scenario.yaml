name: While paused, players can come, go and ask, but not act
players: [ana, bo]
steps:
  - ana.join()
  - ana.place_container("box", chest)
  - ana.status()
  - expect count(last(log.status_shown).stopped_by) == 0
  - ana.pause()
  - refuse ana.move(town)
  - refuse ana.sleep()
  - refuse ana.split_wallets()
  - refuse ana.earn(10)
  - bo.join()
  - bo.look_in("box")
  - bo.status()
  - expect count(last(log.status_shown).stopped_by) == 1
  - bo.leave()
