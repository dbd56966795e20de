# Must say: Did you mean `charge_toll`?
remove:
  - rules.charge_tolls
