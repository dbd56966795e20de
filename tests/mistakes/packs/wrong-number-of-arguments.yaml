# Must say: takes 2
commands:
  pretend:
    do: emit arrived(player)
