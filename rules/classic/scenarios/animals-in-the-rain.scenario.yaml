name: Animals stay in unless it is sunny, and come in when the day ends early
players: [ana]
steps:
  - ana.join()
  - world.weather = rain
  - ana.place_animal("daisy", cow)
  - ana.open_door(barn)
  - wait until world.time == 10:00 AM
  - expect not animals["daisy"].outside
  - world.weather = sun
  - expect animals["daisy"].outside
  - ana.sleep()
  - expect not animals["daisy"].outside
