# Must say: Did you mean `money`?
rules:
  tip:
    when: arrived
    do: player.mony += 1
