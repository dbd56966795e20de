# Must say: Did you mean `trade`?
commands:
  buy: {tags: [trade]}
guards:
  no_trade_in_fog: {with: [trdae], that: not world.foggy, else: Too foggy.}
