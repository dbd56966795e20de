# Must say: Did you mean `toll`?
params: {tol: 5}
steps:
  - wait 1s
