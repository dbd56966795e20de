# Must say: Did you mean `toll`?
change:
  params:
    tol: 20
