# Must say: at most 100
params: {toll: 500}
steps:
  - wait 1s
