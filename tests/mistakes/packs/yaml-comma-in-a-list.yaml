# Must say: at each comma
commands:
  pay:
    do: [player.money -= min(1, 2)]
