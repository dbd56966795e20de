# Must say: rules.charge_toll
remove:
  - charge_toll
