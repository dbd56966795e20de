# Must say: named entries
rules:
  - when: arrived
    do: player.money += 1
