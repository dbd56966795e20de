# Must say: can only be added, scaled, rounded or compared
meters:
  thirst: {for: player in players, rate: 1, per: 1s}
rules:
  fog:
    whenever: (first(p for p in players sorted by p.thirst) otherwise none) != none
    do: world.foggy = true
