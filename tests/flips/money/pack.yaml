format: 1
name: own-wallets
about: Each player has a wallet from the start.
extends: [coop]
change:
  ownership:
    money: {shared: false}
