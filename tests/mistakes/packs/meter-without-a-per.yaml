# Must say: one of `per` and `follows`
meters:
  rust: {rate: 2}
