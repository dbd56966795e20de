# Must say: Did you mean `when`?
rules:
  greet:
    wen: arrived
    do: player.money += 1
