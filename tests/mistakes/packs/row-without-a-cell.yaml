# Must say: needs a `depth`
change:
  tables:
    places:
      rows:
        reef:
