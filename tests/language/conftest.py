"""One small world, with a field of each type, in which the constructs of the language are tried."""

import pytest

import daybreak

SAMPLE = """
day: {starts: 6:00 AM, ends: 2:00 AM}
params:
  share: 10%
  pace: 0.7s
  dusk: 6:00 PM
tables:
  seasons:
    each: season
    rows: [spring, summer, fall, winter]
  goods:
    each: good
    columns:
      price: whole
      best_in: {type: season, default: spring}
    rows:
      rope: {price: 30}
      lamp: {price: 80, best_in: winter}
      tar: {price: 5}
state:
  world:
    zero: whole
    seven: {type: whole, start: 7}
    third: {type: number, start: 1/3}
    cents: {type: decimal(2), start: 1.25}
    lit: {type: switch, start: true}
    word: {type: text, start: harbour}
    time: {type: time, start: 11:00 PM}
    span: {type: duration, start: 90s}
    season: {type: season, start: fall}
    nothing: whole or none
    something: {type: whole or none, start: 4}
    numbers: {type: list of whole, start: [3, 1, 2]}
    empty: list of whole
    stock: {type: map of good to whole, start: {rope: 2, tar: 5}}
    favourite: boat or none
  player:
    coins: {type: whole, start: 10, min: 0, max: 1000}
    rich: {is: player.coins >= 100}
  boats:
    each: boat
    size: {type: whole, start: 1}
    double: {is: boat.size * 2}
"""


@pytest.fixture
def sample(make_world):
    """`sample(text)` is the sample world under a variant, with ana and bo in it."""
    return lambda *variants: make_world(SAMPLE, *variants, players=["ana", "bo"])


@pytest.fixture
def world(sample):
    return sample()


@pytest.fixture
def check(world):
    """Compares types too, since to Python 1, 1.0 and True are all equal."""

    def check(expression, expected):
        assert repr(world.get(expression)) == repr(expected)

    return check


@pytest.fixture
def mistake(world):
    """What the checker says of an expression."""

    def mistake(expression):
        with pytest.raises(daybreak.PackError) as caught:
            world.query(expression)
        return str(caught.value)

    return mistake
