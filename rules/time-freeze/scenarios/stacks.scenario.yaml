name: Fresh food evens out with the stack, and taking food out does not make it fresh
players: [ana]
steps:
  - ana.join()
  - ana.place_container("crock", crock)
  - ana.place_container("pot", pot)
  - ana.give(milk, 4)
  - ana.store("crock", milk, 1)
  - ana.sleep()
  # One with 24 hours left and three with 48.
  - ana.store("crock", milk, 3)
  - ana.look_at_food("crock", milk)
  - expect last(log.looked_at_food).hours_left == 42
  - ana.take("crock", milk, 4)
  - ana.store("pot", milk, 4)
  - ana.look_at_food("pot", milk)
  - expect last(log.looked_at_food).hours_left == 42
  # New milk in the emptied crock is as fresh as any.
  - ana.give(milk, 1)
  - ana.store("crock", milk, 1)
  - ana.sleep()
  - wait until containers["pot"].contents[milk] == 0
  - expect world.time == 12:00 AM and containers["crock"].contents[milk] == 1
