# Must say: do not mix
rules:
  pass_time:
    when: tide_turned
    do: world.time += 10m
