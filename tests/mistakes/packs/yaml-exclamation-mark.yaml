# Must say: `not`
rules:
  wake:
    when: arrived
    if: ! player.asleep
    do: player.money += 1
