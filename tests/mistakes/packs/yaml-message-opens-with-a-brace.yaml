# Must say: starts with `{`
events:
  waved:
    fields: {player: player}
    message: {player} waved.
