name: A timed effect runs only while its player is connected and the clock runs
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.give(beer, 1)
  - ana.eat(beer)
  - wait 14s
  - ana.leave()
  - wait 1m10s
  - ana.join()
  - bo.pause()
  - wait 1h
  - bo.resume()
  - wait 7s
  - expect ana.effect == tipsy
  - wait 7s
  - expect ana.effect == none
