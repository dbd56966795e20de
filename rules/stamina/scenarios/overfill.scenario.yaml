name: Overfilled stamina keeps, and refilling starts again only below the cap
players: [ana]
steps:
  - ana.join()
  - ana.use_stamina(30)
  - ana.restore_stamina(50)
  - expect ana.stamina == 100
  - ana.overfill_stamina(50)
  - ana.restore_stamina(50)
  - wait 1d
  - expect ana.stamina == 150 and stamina_wait(ana, 100) == 0s
  - ana.use_stamina(40)
  - wait 1h
  - expect ana.stamina == 110
  - ana.use_stamina(12)
  - wait 5m
  - expect ana.stamina == 99
  - ana.overfill_stamina(5000)
  - expect ana.stamina == 1000
