# Must say: `>`
rules:
  tip:
    when: arrived
    if: >5
    do: player.money += 1
