name: At the measured 0.717 s a minute, a day takes 860.4 s, and one that ends at midnight 774.36 s
params: {minute_length: 0.717s}
players: [ana]
steps:
  - ana.join()
  - wait until world.overnight
  - expect now == 860.4s
  - ana.confirm_summary()
  - wait until world.time == 12:00 AM
  - ana.sleep()
  - expect world.overnight and now - 860.4s == 774.36s
