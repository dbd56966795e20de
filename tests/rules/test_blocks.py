"""The blocks load alone and together, keep off the farm or stack on it, and take no name from a user."""

from itertools import combinations

import pytest

import daybreak
from daybreak.packs.stack import shipped_packs

RIVALS_OF_COOP = ["day-cycle", "calendar", "wallets"]
ADD_ONS = ["buffs", "stamina", "daily"]
BLOCKS = [*RIVALS_OF_COOP, *ADD_ONS]
FARMS = ["coop", "classic", "authentic", "time-freeze", "cozy", "majority-sleep", "place-speed"]
MINUTE = 60_000


@pytest.mark.parametrize(
    "stack", [*combinations(BLOCKS, 1), *combinations(BLOCKS, 2), BLOCKS, BLOCKS[::-1]], ids="+".join
)
def test_blocks_load_alone_and_together_without_a_warning(cli, stack):
    outcome = cli("check", "--strict", *stack)
    assert (outcome.status, outcome.err) == (0, "")


def test_all_blocks_play_in_one_world():
    world = daybreak.World(daybreak.load(*BLOCKS))
    world.send("ana", "join")
    world.send("ana", "earn", 5)
    world.send("ana", "give_buff", "shield")
    world.advance(MINUTE // 2)
    world.send("ana", "sleep")
    assert world.get('[world.day, players["ana"].money, players["ana"].buffs[shield]]') == [2, 505, 1]
    world.advance(24 * MINUTE)
    assert world.get('[world.day, players["ana"].buffs[shield]]') == [3, 0]
    world.send("ana", "use_stamina", 100)
    world.send("ana", "claim_daily")
    world.advance(5 * 60 * MINUTE)
    assert world.get('players["ana"].stamina == 60 and not players["ana"].claimed_today')


@pytest.mark.parametrize("block", [*RIVALS_OF_COOP, "survival"])
@pytest.mark.parametrize("farm", ["coop", "authentic", "cozy"])
def test_a_block_that_the_farm_has_already_gives_one_message(cli, farm, block):
    for stack in ([farm, block], [block, farm]):
        outcome = cli("check", *stack, "--json")
        (problem,) = outcome.json["problems"]
        assert outcome.status == 2 and "cannot be stacked with `coop`" in problem["message"]


def test_several_such_blocks_under_a_game_still_give_one_message(cli, make_pack):
    make_pack("mine", extends=["coop", *BLOCKS])
    assert len(cli("check", "mine", "--json").json["problems"]) == 1


@pytest.mark.parametrize("farm", [*FARMS, "lighthouse"])
def test_the_other_blocks_stack_on_every_farm_and_change_nothing_in_it(farm):
    alone, stacked = (
        daybreak.World(daybreak.load(farm)),
        daybreak.World(rules := daybreak.load(farm, *ADD_ONS)),
    )
    assert rules.warnings == []
    told = [
        [
            event.message
            for event in [*world.send("ana", "join"), *world.advance(60 * MINUTE)]
            if event.message
        ]
        for world in (alone, stacked)
    ]
    assert told[0] == told[1] and len(told[0]) > 1


def test_the_other_blocks_work_on_the_farm():
    world = daybreak.World(daybreak.load(*ADD_ONS, "authentic", "time-freeze"))
    world.send("ana", "join")
    world.send("ana", "give_buff", "haste")
    world.send("ana", "use_stamina", 10)
    world.send("ana", "claim_daily")
    ana = '[players["ana"].buffs[haste], floor(players["ana"].stamina), players["ana"].days_since_claim]'
    assert world.get(ana) == [1, 90, 0]
    world.send("ana", "leave")
    world.advance(6 * 60 * MINUTE)
    assert world.get(ana) == [1, 100, 1]
    world.send("ana", "join")
    world.advance(MINUTE)
    assert world.get(ana) == [0, 100, 1]


@pytest.mark.parametrize("name", [*BLOCKS, "survival"])
def test_a_users_pack_with_a_shipped_name_is_still_the_one_that_loads(cli, make_pack, write, name):
    assert name in shipped_packs()
    make_pack(name, "params: {mine: 7}\nchange: {params: {pass_out_cap: mine}}", ["coop"])
    make_pack("above", extends=[name])
    write(f"{name}/own.scenario.yaml", "steps: [expect pass_out_cap == 7]")
    write(f"{name}/named.scenario.yaml", f"packs: [{name}]\nsteps: [expect mine == 7]")
    assert daybreak.load(name).pack_names == ["coop", name]
    assert daybreak.load("above").pack_names == ["coop", name, "above"]
    outcome = cli("test", name, "--update")
    assert outcome.status == 0 and "2 written" in outcome.out


def test_a_pack_in_another_folder_may_have_a_blocks_name(make_pack, write):
    write("v2/pack.yaml", "format: 1\nname: wallets\nextends: [coop]\nparams: {mine: 7}")
    make_pack("above", extends=["wallets"])
    assert daybreak.load("v2", "above").pack_names == ["coop", "wallets", "above"]


def test_show_still_means_the_farms_calendar(cli):
    assert [thing["path"] for thing in cli("show", "calendar", "--json").json["things"]] == [
        "ownership.calendar"
    ]


def test_a_phase_that_spans_the_morning_begins_once(make_pack):
    make_pack(
        "late",
        "change: {params: {day_starts: 12:00 AM}, tables: {phases: {rows: {day: {starts: 6:00 AM}}}}}",
        ["day-cycle"],
    )
    world = daybreak.World(daybreak.load("late"))
    world.send("ana", "join")
    begun = [event.data["phase"] for event in world.advance(48 * MINUTE) if event.name == "phase_began"]
    assert begun == ["day", "dusk", "night"] * 2


@pytest.mark.parametrize(
    ("block", "rows", "warning"),
    [
        ("buffs", "buffs: {rows: {haste: {max_stacks: 2}}}", "does nothing without `again: stack`"),
        ("buffs", "buffs: {rows: {haste: {max_time: 1m}}}", "meant for `again: extend`"),
        ("calendar", "occasions: {rows: {fair: {title: the fair, day: 29}}}", "fair never comes"),
    ],
)
def test_a_cell_that_can_have_no_effect_gets_a_warning(make_pack, block, rows, warning):
    make_pack("mine", f"change: {{tables: {{{rows}}}}}", [block])
    (found,) = daybreak.load("mine").warnings
    assert warning in found.message


def test_a_save_may_have_a_blocks_name(cli, coop):
    """A bad `--invite` is looked at next, and stops the host before it listens."""
    assert "is a pack" in cli("serve", "buffs", "--invite", "").err
    daybreak.World.open("buffs", coop).close()
    outcome = cli("serve", "buffs", "--invite", "")
    assert outcome.status == 2 and "--invite" in outcome.err and "is a pack" not in outcome.err


def test_survival_keeps_within_120_lines_that_are_not_crammed():
    files = shipped_packs()["survival"].glob("*.yaml")
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    assert 0 < len([line for line in lines if line.strip() and not line.strip().startswith("#")]) <= 120
    assert max(map(len, lines)) <= 120


def test_survival_loads_without_a_warning_beside_the_blocks_that_it_leaves_out(cli):
    assert cli("check", "--strict", "survival", *BLOCKS).status == 0


def test_raids_come_on_some_nights_and_not_on_others():
    world = daybreak.World(daybreak.load("survival"), seed=1)
    world.send("ana", "join")
    assert 15 <= sum(event.name == "raided" for event in world.advance(100 * 24 * MINUTE)) <= 45


@pytest.mark.parametrize("minutes_awake", [0, 890, 900, 1430])
def test_a_meter_that_goes_by_the_phase_is_the_same_for_a_night_slept_or_waited(make_pack, minutes_awake):
    meter = "meters: {heat: {rate: if world.phase == night then -2 else 1, follows: game_minutes}}"
    world = daybreak.World(daybreak.load(make_pack("camp", meter, extends=["day-cycle"])))
    world.send("ana", "join")
    world.advance(minutes_awake * 1000)
    world.send("ana", "sleep")
    assert world.get("world.heat") == 15 * 60 - 2 * 9 * 60
