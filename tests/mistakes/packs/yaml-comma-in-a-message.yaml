# Must say: at each comma
commands:
  fish:
    requires:
      clear: {that: not world.foggy, else: Sorry, too foggy.}
