# Must say: Did you mean `whole`?
state:
  world:
    gulls: hwole
