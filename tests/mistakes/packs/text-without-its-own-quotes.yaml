# Must say: needs its own
commands:
  brew:
    args: {potion: text}
    let: {id: "{player}:{potion}"}
    do: world.foggy = id == ""
