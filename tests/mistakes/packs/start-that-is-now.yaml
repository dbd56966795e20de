# Must say: set the field in a rule
state:
  player:
    arrived: {type: duration, start: now}
