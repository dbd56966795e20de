name: Added to a world, it moves no date, and older containers go to whoever first opens them
players: [ana, bo]
steps:
  - ana.join()
  - ana.place_container("old", chest)
  - ana.leave()
  # A save from before the pack: its food has no dates, and its containers have not been marked.
  - containers["old"].contents[milk] = 2
  - world.freeze_installed = false
  - expect world.day == 1 and world.days_behind == 0 and not containers["old"].protected
  - expect containers["old"].good_until[milk] == 2 * 24 * 60
  - bo.join()
  - bo.look_at_food("old", milk)
  - expect last(log.looked_at_food).hours_left == 48
  - 'expect last(log.looked_at_food).protection == "It is not protected: it has no owner."'
  - bo.take("old", milk, 1)
  - bo.leave()
  - expect containers["old"].owner == bo and containers["old"].protected
  - ana.join()
  - ana.take("old", milk, 1)
  - expect containers["old"].owner == bo
