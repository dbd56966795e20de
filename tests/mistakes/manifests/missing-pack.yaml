# Must say: Did you mean `harbour`?
format: 1
extends: [harbor]
