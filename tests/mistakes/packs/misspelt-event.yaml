# Must say: Did you mean `arrived`?
rules:
  tip:
    when: arived
    do: player.money += 1
