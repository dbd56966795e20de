format: 1
name: majority-sleep
about: The day ends once half of the players are asleep. Those still up are not fined.
extends: [coop]

params:
  sleep_share: {value: 50%, min: 0%, max: 100%, about: Share of the connected players who end the day by sleeping.}

formulas:
  sleepers_missing:
    about: How many more have to go to bed. It always takes at least one sleeper.
    is: max(ceil(count(present) * sleep_share), 1) - count(p for p in present if p.asleep)

change:
  formulas:
    enough_asleep: inherited or sleepers_missing <= 0
  events:
    wants_to_sleep:
      message: "{inherited}{if enough_asleep then '' else ' It takes {sleepers_missing} more to end the day.'}"
