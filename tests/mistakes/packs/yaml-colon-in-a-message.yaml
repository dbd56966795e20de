# Must say: quotes
events:
  warned:
    message: Warning: fog ahead.
