# Must say: `start`
meters:
  water: {min: 10, max: 20}
