# Must say: may be none
formulas:
  until_bell: world.next_bell - now
