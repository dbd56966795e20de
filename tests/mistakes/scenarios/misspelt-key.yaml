# Must say: Did you mean `players`?
palyers: [ana]
steps:
  - ana.join()
