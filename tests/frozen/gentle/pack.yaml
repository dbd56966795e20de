format: 1
name: gentle
extends: [coop]
change:
  params:
    pass_out_cap: 20
