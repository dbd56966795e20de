# Must say: 4 mistakes.
params: {toll: -1}
players: [ana]
steps:
  - ana.jion()
  - for: i in 1..3
    do:
      - ana.sail(qay)
  - expect ana.mony == 50
