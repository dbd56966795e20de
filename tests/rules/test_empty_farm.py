"""Machines get each minute once: from the clock while it runs, and as offline time while it stands."""

import pytest

import daybreak

SECOND, HOUR = 1000, 3_600_000
UNATTENDED = "remove: [clocks.day_clock.stops_if.nobody_is_playing]"
STACKS = ["coop", "classic", "authentic", "coop, time-freeze", "coop, cozy", "coop, place-speed"]


@pytest.fixture
def empty_farm(write):
    def make(stack, variant):
        write("unattended/pack.yaml", f"format: 1\nextends: [{stack}]\n{variant}\n")
        world = daybreak.World(daybreak.load("unattended"))
        world.send("ana", "join")
        world.send("ana", "leave")
        return world

    return make


@pytest.mark.parametrize("stack", STACKS)
def test_a_running_clock_is_all_that_machines_get(empty_farm, stack):
    world = empty_farm(stack, UNATTENDED)
    world.advance(540 * SECOND)
    assert world.get("world.machine_minutes") == world.get("world.time - day_starts") >= 300
    world.advance(48 * HOUR if stack == "coop" else HOUR)
    assert world.get("world.machine_minutes") == world.get("world.time - day_starts") == 1200


def test_days_that_end_unattended_give_1600_minutes_each(empty_farm):
    formulas = "{day_can_end: not world.overnight, enough_asleep: false, cavern_time: false}"
    world = empty_farm("coop", f"{UNATTENDED}\nchange: {{formulas: {formulas}}}")
    world.advance(3 * 840 * SECOND)
    assert (world.get("world.day"), world.get("world.machine_minutes")) == (4, 3 * 1600)


def test_offline_time_starts_when_the_clock_stops(empty_farm):
    until_noon = "{day_clock: {stops_if: {nobody_is_playing: inherited and world.time >= 12:00 PM}}}"
    world = empty_farm("coop", f"change: {{clocks: {until_noon}, formulas: {{cavern_time: false}}}}")
    world.advance(36 * 7 * SECOND)
    assert world.get("world.machine_minutes") == 360
    world.advance(24 * HOUR)
    assert world.get("world.machine_minutes") == 360 + 1600
