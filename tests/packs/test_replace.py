import pytest

import daybreak


def test_a_rule_is_replaced_whole_and_keeps_its_place(trail, shop):
    variant = 'replace: {rules.two: {when: bell, do: world.trail += "2"}}'
    assert trail(variant) == "one 2 three"
    world = shop('replace: {rules.three: {when: bell, do: world.trail += "3"}}')
    world.apply("world.foggy = true")
    world.apply("emit bell()")
    assert world.get("world.trail") == ["one", "two", "3"]


@pytest.mark.parametrize(
    ("trigger", "marks"),
    [
        ("when: bell, ", "0 one two three"),
        ("", "0 one two three"),
        ("after: two, ", "one two 0 three"),
        ("when: joined, ", "0 one two three"),
    ],
)
def test_a_rule_that_was_placed_stays_beside_its_neighbour(trail, trigger, marks):
    placed = 'rules: {zero: {before: one, do: world.trail += "zero"}}'
    assert trail(placed, f'replace: {{rules.zero: {{{trigger}do: world.trail += "0"}}}}') == marks


def test_a_row_keeps_its_place(shop):
    assert shop("replace: {tables.goods.rows.rope: {price: 1}}").get("{g: g.price for g in goods}") == {
        "rope": 1,
        "lamp": 80,
    }


def test_a_map_is_replaced_where_a_change_would_merge_it(make_pack):
    path, dry = "tables.seasons.rows.summer.weather", "{sun: 100%}"
    make_pack("replaced", f"replace: {{{path}: {dry}}}", extends=["coop"])
    make_pack(
        "changed",
        f"change: {{tables: {{seasons: {{rows: {{summer: {{weather: {dry}}}}}}}}}}}",
        extends=["coop"],
    )
    assert daybreak.World(daybreak.load("replaced")).get("summer.weather") == {"sun": 1}
    assert list(daybreak.World(daybreak.load("changed")).get("summer.weather")) == ["sun", "rain", "storm"]


def test_a_param_loses_its_type_and_bounds_unless_only_its_value_is_replaced(shop):
    assert shop("replace: {params.toll: 200.5, commands.pay.do.take: player.coins -= 1}").get("toll") == 200.5
    with pytest.raises(daybreak.PackError, match="must be at most 100"):
        shop("replace: {params.toll.value: 200}")


def test_inherited_stands_for_the_same_part_of_the_old(shop):
    world = shop("replace: {params.toll: inherited * 30, params.lucky.value: [inherited, 3]}")
    assert (world.get("toll"), world.get("lucky")) == (300, [1, 2, 3])


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (
            "rules.tow: {when: bell, do: checkpoint}",
            "There is no `rules.tow` to replace. Did you mean `two`?",
        ),
        ("two: {when: bell, do: checkpoint}", "as in `rules.two`"),
        ("rules.two: {wen: bell, do: checkpoint}", "There is no key called `wen` here"),
        ("rules: {two: {when: bell, do: checkpoint}}", "each key is a whole path, as in `rules.two:`"),
        ("rules.two: {do: checkpoint}", "pack2/rules.yaml:1:11: error: A rule needs `when:`"),
        ("rules.two: 5", "takes named entries"),
        ("commands.join: {}", "is the engine's own, and cannot be replaced"),
        ("tables.goods.rows: [inherited, tar]", "write them under `change:`"),
    ],
)
def test_mistakes(shop, entry, words):
    with pytest.raises(daybreak.PackError) as caught:
        shop(f"replace: {{{entry}}}")
    assert words in str(caught.value)
