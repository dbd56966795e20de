# Must say: Did you mean `charge_toll`?
rules:
  greet:
    before: charge_tol
    do: player.money += 1
