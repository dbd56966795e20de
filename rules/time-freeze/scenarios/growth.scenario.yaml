name: Fruit trees, berry bushes and animals' growth and pregnancy keep full speed
params: {calendar_speed_when_frozen: 0}
players: [ana]
steps:
  - ana.join()
  - ana.start_growing("apple", fruit_tree)
  - ana.start_growing("bramble", berry_bush)
  - ana.start_growing("lamb", pregnancy)
  - refuse ana.start_growing("lamb", young_animal)
  - refuse ana.pick_fruit("lamb")
  - refuse ana.pick_fruit("bramble")
  - for: night in 1..11
    do:
      - ana.sleep()
      - expect growths["bramble"].done == (night >= 4) and growths["apple"].done == (night >= 8)
      - expect (growths["lamb"].type == young_animal) == (night >= 5) and growths["lamb"].done == (night == 11)
  - ana.pick_fruit("bramble")
  - expect ana.inventory[wild_berries] == 1 and not growths["bramble"].done
  - expect world.day == 1
