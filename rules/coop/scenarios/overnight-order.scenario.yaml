name: One night runs machines, grows crops, sells the bin, turns the date and wakes the players, in that order
players: [ana]
steps:
  - ana.join()
  - world.day = 28
  - ana.give(parsnip_seeds, 1)
  - ana.plant("late", parsnip)
  - ana.give(ancient_fruit_seeds, 1)
  - ana.plant("hardy", ancient_fruit)
  - ana.water("hardy")
  - ana.give(truffle, 2)
  - ana.place_machine("press", oil_maker)
  - wait until world.time == 1:50 AM
  - ana.load("press", truffle_oil)
  - ana.ship(truffle, 1)
  - wait 7s
  - expect machines["press"].ready and crops["hardy"].stage == 1
  # The fee is a tenth of the 500g from before the sale.
  - expect ana.money == 450 + 625
  # The crops and the mail go by the new date.
  - expect world.season == summer and "late" not in crops
  - expect last(ana.mailbox).text == "Summer seeds are in."
  - expect world.whereabouts[harvey] == clinic and ana.energy == 135
