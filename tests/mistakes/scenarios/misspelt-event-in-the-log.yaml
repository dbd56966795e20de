# Must say: Did you mean `arrived`?
steps:
  - expect count(log.arived) == 0
