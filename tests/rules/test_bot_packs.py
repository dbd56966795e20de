"""The shipped bots play on the packs that they are meant for, and answer to a change of the rules."""

import pytest

# Quick crops and short days, so that everyone is paid within one visit of `casual`.
SMALL_FARM = (
    "{careful_plots: 2, greedy_plots: 2, casual_plots: 2, planning_nights: 4,"
    " tick_minutes: 60, minute_length: 0.1s, casual_quickest: 5s, casual_slowest: 10s}"
)


@pytest.fixture
def play(cli, write):
    """Plays until a morning, and fails unless the expectation holds then."""

    def play(packs, bots, mornings, expected, params="{}"):
        write(
            "bots.scenario.yaml",
            f"""
            packs: [{packs}]
            params: {params}
            players: [{", ".join(bots)}]
            bots: {bots}
            starts_at: 2026-03-02 19:00
            steps:
              - wait until world.mornings == {mornings}
              - expect {expected}
            """,
        )
        outcome = cli("run", "bots.scenario.yaml")
        assert (outcome.status, outcome.err) == (0, "")

    return play


@pytest.mark.parametrize(
    ("packs", "is_fined"),
    [
        ("farm-bots, cozy", False),
        ("farm-bots, majority-sleep", False),  # the two that go to bed end the day
        ("classic, farm-bots", True),
        ("authentic, time-freeze, place-speed, farm-bots", True),
    ],
)
def test_every_farmer_brings_in_a_harvest(play, packs, is_fined):
    play(
        packs,
        {"ana": "careful", "bo": "greedy", "cy": "casual"},
        6,
        "all(any(e.player == p for e in log.paid) for p in players)"
        f" and any(e.fee > 0 for e in log.passed_out if e.player == bo) == {str(is_fined).lower()}",
        SMALL_FARM,
    )


def test_a_farmer_goes_over_to_a_crop_that_pays_better(play):
    play(
        "farm-bots",
        {"ana": "careful"},
        1,
        "(c.type for c in crops) == (potato for n in 1..8)",
        "{items.potato.sell: 200}",
    )


@pytest.mark.parametrize(("bot", "dies"), [("careful", "false"), ("reckless", "true")])
def test_on_poor_food_only_the_reckless_camper_dies(play, bot, dies):
    play(
        "survival-bots",
        {"ana": bot},
        3,
        f"(count(log.died) > 0) == {dies}",
        "{foods.berries.fills: 10, foods.rabbit.fills: 10, raid_chance: 0%}",
    )
