"""Every base with every set of add-ons loads cleanly, keeps each add-on's promise and lasts a year."""

import re
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest

import daybreak
from daybreak.packs.stack import shipped_packs
from daybreak.simulation import Simulation

BASES = ["coop", "classic", "authentic"]
ADD_ONS = ["time-freeze", "cozy", "majority-sleep", "place-speed"]
STACKS = [
    (base, *add_ons)
    for base in BASES
    for size in range(len(ADD_ONS) + 1)
    for add_ons in combinations(ADD_ONS, size)
]
PLAYERS = ["ana", "bo", "cy"]
SECOND, HOUR = 1000, 3_600_000


@pytest.fixture(scope="module", params=STACKS, ids="+".join)
def stack(request):
    return request.param


@pytest.fixture(scope="module")
def rules(stack):
    return daybreak.load(*stack)


class Farm:
    """A world of three players, with its invariants checked after every step."""

    def __init__(self, rules):
        self.simulation = Simulation(rules, seed=1, invariants=True)
        self._query = cache(self.simulation.query)
        self.simulation.start()
        for player in PLAYERS:
            self.do(player, "join")

    def get(self, expression):
        return self._query(expression)()

    def do(self, player, command, *arguments):
        self.simulation.send(player, command, arguments)

    def wait_until(self, condition):
        for _ in range(10_000):
            if self.get(condition):
                return
            self.simulation.step_when_due()
        pytest.fail(f"`{condition}` never came.")

    def finish_the_night(self):
        """Some bases hold the morning until everyone has read the summary."""
        for player in self.get("connected"):
            if self.get("world.overnight"):
                self.do(player, "confirm_summary")

    def go_to_bed(self):
        """One after another, until the day ends. Gives how many it took."""
        mornings, sleepers = self.get("world.mornings"), 0
        for player in self.get("connected"):
            if not self.get("world.overnight") and self.get("world.mornings") == mornings:
                self.do(player, "move", "home")
                self.do(player, "sleep")
                sleepers += 1
        self.finish_the_night()
        assert self.get("world.mornings") == mornings + 1
        return sleepers

    def stay_up(self):
        self.wait_until(f"world.overnight or world.mornings > {self.get('world.mornings')}")
        self.finish_the_night()

    def step_length(self):
        """Real time from the start of one step of the clock to the next."""
        start = self.get("now")
        self.wait_until(f"world.time > {self.get('world.time')}")
        return self.get("now") - start


def work(farm):
    name = f"no{farm.get('world.mornings')}"
    if farm.get("world.season == spring"):
        farm.do("ana", "give", "parsnip_seeds", 1)
        farm.do("ana", "plant", name, "parsnip")
    farm.do("bo", "give", "copper_ore", 5)
    farm.do("bo", "place_machine", name, "furnace")
    farm.do("bo", "load", name, "copper_bar")
    farm.do("cy", "give", "parsnip", 6)
    farm.do("cy", "place_container", name, "chest")
    farm.do("cy", "store", name, "parsnip", 3)
    farm.do("cy", "ship", "parsnip", 3)
    farm.do("cy", "exert", 300)
    farm.do("ana", "merge_wallets" if farm.get("world.separate_wallets") else "split_wallets")
    farm.simulation.advance(30 * SECOND)
    farm.go_to_bed()


def pass_out(farm):
    farm.do("ana", "move", "deep_cavern")
    farm.do("bo", "move", "saloon")
    farm.stay_up()


def drift_away(farm):
    farm.do("bo", "leave")
    farm.do("cy", "leave")
    farm.go_to_bed()
    farm.do("ana", "leave")
    farm.simulation.advance(30 * HOUR)
    for player in PLAYERS:
        farm.do(player, "join")


def keep_the_festival(farm):
    for player in PLAYERS:
        farm.do(player, "move", farm.get("(world.festival otherwise first(festivals)).place"))
    farm.wait_until("festival_is_open")
    if not farm.get("world.main_event"):  # some bases start it on arrival
        farm.do("ana", "start_main_event")
    farm.wait_until("not world.main_event")
    farm.go_to_bed()


def test_it_loads_without_a_warning(rules):
    assert [warning.message for warning in rules.warnings] == []


@pytest.mark.slow
def test_it_plays_a_year_with_its_invariants_holding(stack, rules):
    farm, festivals = Farm(rules), []
    unusual_days = {1: work, 3: pass_out, 5: drift_away}
    while farm.get("world.year") == 1:
        mornings = farm.get("world.mornings")
        assert mornings < 150, "The year never ends."
        if festival := farm.get("world.festival"):
            festivals.append(festival)
            keep_the_festival(farm)
        else:
            unusual_days.get(mornings % 14, Farm.go_to_bed)(farm)
    assert festivals == farm.get("festivals")
    assert farm.get("world.machine_minutes") >= 1600 * farm.get("world.mornings")
    assert (farm.get("world.mornings") > 112) == ("time-freeze" in stack)


def check_promises(stack, rules):
    farm, stretch = Farm(rules), 2 if "cozy" in stack else 1
    assert farm.step_length() == (14 if "place-speed" in stack else 7) * stretch * SECOND
    farm.do("bo", "move", "town")
    assert farm.step_length() == 7 * stretch * SECOND

    assert farm.go_to_bed() == (2 if "majority-sleep" in stack else 3)
    assert farm.get('players["cy"].money') == 500

    farm.do("bo", "move", "town")
    farm.do("bo", "exert", 300)
    farm.do("bo", "hurt", 60)
    farm.stay_up()
    assert (farm.get('players["bo"].money') == 500) == ("cozy" in stack)
    assert farm.get('players["bo"].energy == 270 and players["bo"].health == 100') == ("cozy" in stack)


def test_each_small_pack_has_its_effect_and_no_other(stack, rules):
    check_promises(stack, rules)


def test_the_add_ons_work_in_the_opposite_order_too():
    stack = ("authentic", *reversed(ADD_ONS))
    rules = daybreak.load(*stack)
    assert rules.warnings == []
    check_promises(stack, rules)


@pytest.mark.parametrize(("pack", "most"), [("cozy", 15), ("majority-sleep", 20), ("place-speed", 25)])
def test_a_small_pack_keeps_within_its_size(pack, most):
    files = shipped_packs()[pack].glob("*.yaml")
    assert 0 < sum(len(file.read_text(encoding="utf-8").splitlines()) for file in files) <= most


def test_each_recipe_keeps_within_25_lines():
    page = (Path(__file__).parents[2] / "docs" / "recipes.md").read_text(encoding="utf-8")
    packs = re.findall(r'title="[\w-]+/pack\.yaml"\n(.*?)```', page, re.DOTALL)
    assert max(len(pack.splitlines()) for pack in packs) <= 25
