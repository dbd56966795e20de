# Must say: whole number
seed: lucky
steps:
  - wait 1s
