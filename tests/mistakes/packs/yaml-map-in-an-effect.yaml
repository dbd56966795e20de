# Must say: quotes
state:
  world:
    visits: map of place to whole
commands:
  forget:
    do:
      - world.visits = {quay: 1}
