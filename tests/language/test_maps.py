import pytest


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("world.stock", {"rope": 2, "tar": 5}),
        ("world.stock[rope]", 2),
        ("world.stock[lamp]", 0),
        ("count(world.stock)", 2),
        ("g for g in world.stock", ["rope", "tar"]),
        ("sum(g.price * world.stock[g] for g in world.stock)", 85),
        ("{'a': 1, 'b': 0.5}", {"a": 1, "b": 0.5}),
        ("{g: g.price for g in goods if g.price > 10}", {"rope": 30, "lamp": 80}),
        ("{1: 20}[1]", 20),
    ],
)
def test_maps(check, expression, expected):
    check(expression, expected)


def test_an_entry_is_written_like_a_field(world):
    world.apply("world.stock[lamp] += 3")
    world.apply("world.stock[tar] *= 2")
    assert world.get("world.stock") == {"rope": 2, "tar": 10, "lamp": 3}


def test_an_entry_that_falls_to_zero_is_gone(world):
    world.apply("world.stock[rope] -= 2")
    assert world.get("world.stock") == {"tar": 5}


def test_a_map_inside_a_map_is_written_through_both_keys(sample):
    world = sample("state: {world: {sold: map of season to map of good to whole}}")
    world.apply("world.sold[fall][rope] += 2")
    world.apply("world.sold[fall][tar] += 1")
    assert world.get("world.sold") == {"fall": {"rope": 2, "tar": 1}}
    assert world.get("world.sold[spring][rope]") == 0


def test_a_key_of_the_wrong_table_is_a_mistake(mistake):
    assert "winter" in mistake("world.stock[winter]")


def test_a_pair_that_reads_as_a_time_is_explained(mistake):
    assert "time" in mistake("{1:20}")


def test_a_fixed_list_is_no_key(mistake):
    assert "A map's keys are" in mistake("{seasons: 1}")
