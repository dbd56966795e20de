pace: 5s
rate: 20%
