"""A table's cell and a curve's point can be set wherever a param can."""

import pytest

import daybreak

LARDER = """
params: {portion: 5}
tables:
  foods:
    was: meals
    each: food
    columns:
      hunger: {type: whole, min: 0, was: fills}
      find_chance: {default: 10%}
      lasts: duration or none
    rows:
      berries: {hunger: 10}
      meat: {hunger: 40, find_chance: 25%, was: steak}
curves:
  warmth: {points: [[0s, 0%], [10s, 100%]]}
formulas:
  total: sum(f.hunger for f in foods)
"""


@pytest.fixture
def larder(make_pack):
    return make_pack("larder", LARDER)


@pytest.mark.parametrize(
    ("params", "expression", "value"),
    [
        ({"foods.meat.hunger": 20}, "total", 30),
        ({"Foods.Meat.Find Chance": "1/3"}, "meat.find_chance * 3 + berries.find_chance", 1.1),
        ({"meals.steak.fills": "portion * 2", "portion": 3}, "meat.hunger", 6),
        ({"foods.meat.hunger": "inherited + 1"}, "meat.hunger", 41),
        ({"foods.berries.find_chance": "inherited * 2"}, "berries.find_chance", 0.2),
        ({"foods.berries.lasts": 1500}, "berries.lasts", 1500),
        ({"foods": {"meat": {"hunger": 1}, "berries.hunger": 2}}, "total", 3),
        ({"warmth.2.y": "50%"}, "warmth(5s)", 0.25),
        ({"warmth.2.x": "20s", "warmth.1.y": "20%"}, "warmth(5s)", 0.4),
    ],
)
def test_it_is_set_at_load(larder, params, expression, value):
    plain = daybreak.World(daybreak.load(larder)).get(expression)
    assert daybreak.World(daybreak.load(larder, params=params)).get(expression) == value
    assert daybreak.World(daybreak.load(larder, params={"portion": 6})).get(expression) == plain


def test_the_later_way_of_setting_wins(cli, larder, write):
    path = write("larder/a.scenario.yaml", "params: {foods.meat.hunger: 1}\nmeasures: {t: total}\nsteps: []")
    file = ["--params", write("p.json", '{"foods.meat.hunger": 2}')]
    ways = [[], file, [*file, "--set", "foods.meat.hunger=3"]]
    assert [cli("run", path, "--json", *way).json["measures"]["t"] for way in ways] == [11, 12, 13]
    varied = ["--vary", "foods.meat.hunger=4..5", "--vary", "warmth.2.y=10%..20% by 10%"]
    rows = cli("sweep", path, *varied, "--measure", "m=total + warmth(10s)", "--jobs", 1, "--json").json[
        "rows"
    ]
    assert [row["measures"]["m"] for row in rows] == [14.1, 14.2, 15.1, 15.2]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (["foods.meet.hunger=1"], "There is no row of `foods` called `meet`. Did you mean `meat`?"),
        (["foods.meat.hungr=1"], "There is no column of `foods` called `hungr`. Did you mean `hunger`?"),
        (["fods.meat.hunger=1"], "There is no table or curve called `fods`. Did you mean `foods`?"),
        (["meat.hunger=1"], "`meat` is a row. Start with its table: `foods.meat.hunger`."),
        (["foods.meat=1"], "as in `foods.berries.hunger`"),
        (["foods.meat.hunger=-1"], "`hunger` must be at least 0, not -1."),
        (["foods.meat.hunger=lots"], "Expected a whole number"),
        (["warmth.3.y=1"], "Name a point from 1 to 2"),
        (["warmth.1.y=[1]"], "`warmth.1.y` is one number, duration or time."),
        (["warmth.2.x=-5s"], "A curve's points go from low to high"),
    ],
)
def test_a_mistake_is_placed_in_the_option(cli, larder, settings, message):
    outcome = cli("check", larder, *(f"--set={setting}" for setting in settings))
    assert outcome.status == 2
    assert outcome.err.startswith("--set:1:")
    assert message in outcome.err


def test_one_cell_by_two_names_is_a_mistake(cli, larder, write):
    file = write("p.yaml", "foods.meat.hunger: 1\nmeals: {steak: {fills: 2}}")
    assert "are the same cell. Keep one." in cli("check", larder, "--params", file).err
