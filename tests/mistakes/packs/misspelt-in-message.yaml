# Must say: Did you mean `player`?
events:
  waved:
    fields: {player: player}
    message: Look, {playr} is waving.
