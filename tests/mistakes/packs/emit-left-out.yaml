# Must say: emit
events:
  horn: {message: The horn sounds.}
rules:
  warn: {when: started, do: horn()}
