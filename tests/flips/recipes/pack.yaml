format: 1
name: one-cookbook
about: What one player learns to make, all can make.
extends: [coop]
change:
  ownership:
    recipes: {shared: true}
