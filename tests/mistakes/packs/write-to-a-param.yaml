# Must say: cannot be set
commands:
  haggle:
    do: toll -= 1
