# Must say: never closed
events:
  warned:
    message: "Fog ahead.
