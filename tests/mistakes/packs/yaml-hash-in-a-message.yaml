# Must say: comment
events:
  berthed:
    message: Go to berth #3 at once.
