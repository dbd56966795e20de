# Must say: same param
toll: 5
HarbourToll: 6
