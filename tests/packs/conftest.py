import pytest

SHOP = """
params:
  toll: {value: 10, min: 0, max: 100}
  lucky: {type: list of whole, value: [1, 2]}
tables:
  goods:
    each: good
    columns: {price: whole}
    rows: {rope: {price: 30}, lamp: {price: 80}}
curves:
  fare: {points: [[0, 0], [10, 10]]}
state:
  world: {trail: list of text, foggy: switch}
  player: {coins: {type: whole, start: 50}}
formulas:
  fee: toll + 1
clocks:
  tide: {every: 1s, stops_if: {fog: world.foggy}}
events:
  bell: {message: The bell rang.}
commands:
  pay:
    requires:
      clear: {that: not world.foggy, else: Too foggy.}
    do:
      take: player.coins -= fee
      note: world.trail += "paid"
rules:
  one: {when: bell, do: [world.trail += "one"]}
  two: {when: bell, do: world.trail += "two"}
  three: {when: bell, if: not world.foggy, do: world.trail += "three"}
"""


@pytest.fixture
def shop(make_world):
    """`shop(variant, ...)` is a world on those variants of a small pack, with ana in it."""
    return lambda *variants: make_world(SHOP, *variants, players=["ana"])


@pytest.fixture
def trail(shop):
    """The marks that rules leave when the bell rings, under these variants."""

    def trail(*variants):
        world = shop(*variants)
        world.apply("emit bell()")
        return " ".join(world.get("world.trail"))

    return trail
