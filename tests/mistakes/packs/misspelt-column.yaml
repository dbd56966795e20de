# Must say: Did you mean `depth`?
change:
  tables:
    places:
      rows:
        reef: {dpeth: 1}
