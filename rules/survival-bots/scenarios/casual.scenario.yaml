name: A casual camper plays for half an hour, morning and evening, and is not hungry while away
players: [ana]
bots: {ana: casual}
starts_at: 2026-03-02 08:00
snapshot: measures
measures:
  game days: world.mornings at each 12h
  spoiled: count(log.spoiled)
  deaths: count(log.died)
steps:
  # At its first look it spends all of its 100 stamina, at 20 a ration.
  - wait until count(rations) == 5
  - expect now == last(log.joined).now and ana.stamina == 0
  - wait until real.hour == 9
  - let hunger = ana.hunger
  - wait until real.hour == 20
  - expect not ana.online and ana.hunger == hunger
  - wait 12h
  - expect count(log.joined) == 2 and count(log.left) == 2
