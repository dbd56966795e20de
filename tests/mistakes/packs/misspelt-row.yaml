# Must say: Did you mean `lighthouse`?
commands:
  climb:
    do: player.place = lighthose
