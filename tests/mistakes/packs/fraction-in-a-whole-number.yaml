# Must say: floor
rules:
  tax:
    when: arrived
    do: player.money -= player.money * 10%
