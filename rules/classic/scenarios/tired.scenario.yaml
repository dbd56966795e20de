name: After midnight a player shows as tired, until the morning
players: [ana]
steps:
  - ana.join()
  - wait until world.time == 12:00 AM
  - expect not ana.tired
  - wait 7s
  - expect ana.tired and not ana.exhausted
  - ana.sleep()
  - ana.confirm_summary()
  - expect not ana.tired
