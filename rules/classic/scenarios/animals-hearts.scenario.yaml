name: A sleeping animal cannot be petted, but milking a cow or a goat raises its hearts at any hour
params: {max_hearts: 2}
players: [ana]
steps:
  - ana.join()
  - ana.place_animal("daisy", cow)
  - ana.place_animal("nanny", goat)
  - ana.place_animal("peck", chicken)
  - ana.pet("daisy")
  - refuse ana.pet("daisy")
  - refuse ana.milk("peck")
  - wait until world.time == 11:00 PM
  - refuse ana.pet("nanny")
  - ana.milk("daisy")
  - ana.milk("nanny")
  - refuse ana.milk("nanny")
  - expect animals["daisy"].hearts == 2 and animals["nanny"].hearts == 1
  - expect ana.inventory[milk] == 1 and ana.inventory[goat_milk] == 1
  - ana.sleep()
  - ana.confirm_summary()
  - ana.pet("daisy")
  - ana.milk("daisy")
  - expect animals["daisy"].hearts == 2 and ana.inventory[milk] == 2
