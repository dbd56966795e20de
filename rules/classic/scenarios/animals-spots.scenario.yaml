name: Entering a barn shuffles the spots of its animals and of no others
players: [ana]
steps:
  - ana.join()
  - for: number in 1..4
    do:
      - ana.place_animal("cow{number}", cow)
      - ana.place_animal("hen{number}", chicken)
  - expect (a.spot for a in animals_of(barn)) == [1, 2, 3, 4]
  - ana.move(barn)
  - expect (a.spot for a in animals_of(barn)) != [1, 2, 3, 4]
  - expect (a.spot for a in animals_of(barn) sorted by a.spot) == [1, 2, 3, 4]
  - expect (a.spot for a in animals_of(henhouse)) == [1, 2, 3, 4]
