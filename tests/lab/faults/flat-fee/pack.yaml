format: 1
name: flat-fee
about: The fee for passing out takes no notice of what is in the wallet.
extends: [coop]
change:
  formulas:
    pass_out_fee: {is: fee_cap(player)}
