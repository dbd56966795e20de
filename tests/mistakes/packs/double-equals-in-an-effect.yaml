# Must say: To set a field
commands:
  doze:
    do: player.asleep == true
