# Must say: Did you mean `HarbourToll`?
HarborTol: 5
