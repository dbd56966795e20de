# Must say: 7 mistakes.
evnts:
  sank:
params:
  fee: {value: 5, min: 10}
  fine: 1
  fine: 2
change:
  params:
    tide_length: 7
rules:
  tip:
    when: arrived
    if: player.aslep
    do:
      - player.money += 0.5
      - player.place = qay
