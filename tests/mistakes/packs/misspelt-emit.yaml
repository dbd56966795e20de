# Must say: Did you mean `tide_turned`?
commands:
  hurry:
    do: emit tide_turnd()
