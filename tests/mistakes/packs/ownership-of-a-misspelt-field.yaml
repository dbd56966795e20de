# Must say: Did you mean
ownership:
  purse: {of: [player.mony], shared: true, split: evenly, merge: sum}
