name: Food spoils over its shelf life in every kind of container, and leaves rot
players: [ana]
steps:
  - ana.join()
  - ana.give(milk, 6)
  - ana.give(strawberry, 1)
  - ana.give(wood, 1)
  - for: kind in container_types
    do:
      - ana.place_container("{kind}", kind)
      - ana.store("{kind}", milk, 1)
  - ana.store("chest", strawberry, 1)
  - ana.store("chest", wood, 1)
  - expect count(containers) == 6
  - ana.sleep()
  - expect all(c.contents[milk] == 1 for c in containers)
  - ana.sleep()
  - expect all(c.contents[milk] == 0 and c.contents[rot] == 1 for c in containers)
  - expect containers["chest"].contents[strawberry] == 1
  - refuse ana.take("chest", milk, 1)
  - ana.sleep()
  - expect containers["chest"].contents[rot] == 2 and containers["chest"].contents[wood] == 1
