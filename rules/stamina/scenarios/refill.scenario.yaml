name: Stamina comes back a point every five minutes, online or not, and stops at the cap
players: [ana]
steps:
  - ana.join()
  - wait 1h
  - expect ana.stamina == 100 and count(log.stamina_refilled) == 0
  - ana.use_stamina(100)
  - wait 4m
  - refuse ana.use_stamina(1)
  - expect stamina_wait(ana, 1) == 1m
  - wait 3m30s
  # Spending loses none of the progress toward the next point.
  - ana.use_stamina(1)
  - expect ana.stamina == 1/2 and stamina_wait(ana, 100) == 8h17m30s
  - ana.leave()
  - wait 8h17m29s
  - expect floor(ana.stamina) == 99
  - wait 30d
  - ana.join()
  - expect ana.stamina == 100 and count(log.stamina_refilled) == 1
