# Must say: rules.charge_toll
remove:
  - state.player.money
