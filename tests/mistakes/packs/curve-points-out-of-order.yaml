# Must say: from low to high
curves:
  fare:
    points:
      - [0, 5]
      - [20, 9]
      - [10, 7]
