"""`show`, `diff`, `sweep` and coverage on a game whose time is meters and the real calendar."""

import pytest

CAMP = """
    params:
      drain: 2
      cap: 100
      wary: false
    state:
      player: {running: switch}
      world: {resets: whole}
    meters:
      hunger:
        about: How full you are.
        for: player in players
        start: 60
        min: 0
        max: cap
        rate: if player.hunger > 30 then -drain else -1
        per: 1m
        stops_if: {away: not player.online, asleep: real.hour == 4}
      moss: {max: cap, rate: 1, per: 1m}
    ownership:
      larder: {of: [player.hunger], shared: false, split: copy, merge: max}
    procedures:
      feed: {about: Gives food., args: {who: player}, do: who.hunger += 10}
      scare: {args: {who: player}, do: who.running = true}
    commands:
      eat: {do: feed(player)}
    rules:
      reset: {whenever: real.hour == 5, do: world.resets += 1}
"""


@pytest.fixture
def scenario(make_pack, write):
    make_pack("camp", CAMP)
    head = "starts_at: 2026-03-28 22:00\ntime_zone: Europe/Paris\nplayers: [ana]\n"
    return lambda steps: write("camp/it.scenario.yaml", f"{head}steps: [ana.join(), {steps}]")


@pytest.fixture
def diff(scenario, make_pack, cli):
    def run(params, steps):
        scenario(steps), make_pack("top", f"change: {{params: {{{params}}}}}", extends=["camp"])
        return cli("diff", "camp", "top", "--json").json["scenarios"][0]

    return run


def by_name(differences):
    return {one["name"]: (one["a"], one["b"]) for one in differences}


def test_the_overview_lists_meters_and_procedures(scenario, cli):
    shown = cli("show", "camp").out
    assert "How full you are." in shown.partition("\nMeters\n")[2]
    assert "Gives food." in shown.partition("\nProcedures\n")[2]
    assert "meters" not in cli("show", "coop", "--json").json


def test_a_meter_goes_by_its_holder_too_and_names_its_ownership_row(scenario, cli):
    [hunger] = cli("show", "player.hunger", "--pack", "camp", "--json").json["things"]
    assert (hunger["path"], hunger["ownership_row"]) == ("meters.hunger", "larder")


def test_a_procedure_says_what_runs_it(scenario, cli):
    assert "commands.eat" in cli("show", "feed", "--pack", "camp").out.partition("Run by")[2]
    assert "No rule or command runs it." in cli("show", "scare", "--pack", "camp").out


def test_meters_part_with_their_rates_though_they_meet_again_at_a_bound(diff):
    played = diff("drain: 3", "wait 3h")
    assert (played["parting"]["moment"]["now"], played["ending"]) == (0, [])
    assert by_name(played["parting"]["values"]) == {
        "ana.hunger": ("falling from 60 by 2 a minute", "falling from 60 by 3 a minute")
    }


def test_meters_part_at_a_bound_that_is_no_step(diff):
    parting = diff("cap: 70", "wait 1m, wait 2h")["parting"]
    assert (parting["step"], parting["moment"]["now"]) == ("wait 2h", 70 * 60_000)
    assert by_name(parting["values"]) == {"world.moss": ("rising from 70 by 1 a minute", "resting at 70")}


def test_a_rate_that_never_gets_to_act_is_no_difference(diff):
    assert not diff("drain: 3", "ana.leave(), wait 1h, ana.join(), ana.eat()")["differs"]


def test_the_ending_has_local_time_and_levels_that_can_be_read(diff):
    ending = by_name(diff("drain: 11", "wait until ana.hunger <= 40")["ending"])
    assert ending["local_time"] == ("2026-03-28 22:10", "2026-03-28 22:01:49.091")
    assert ending["world.moss"] == ("10", "about 1.818")


@pytest.mark.parametrize(
    "steps",
    [
        "{if: wary, do: [ana.eat()]}, wait 1m",
        "{if: wary, do: [ana.eat()], else: [wait 1m]}",
        "{for: i in 1..3, do: [wait 1m, {if: wary and i == 1, do: [ana.eat()]}]}",
        "{for: i in 1..3, do: [{if: wary and i == 2, do: [ana.eat()]}, wait 1m]}",
    ],
)
def test_a_branch_that_one_side_takes_is_where_they_part(diff, steps):
    parting = diff("wary: true", steps)["parting"]
    assert (parting["step"], parting["a"]) == ("ana.eat()", [])
    assert parting["b"] == ["Only this side takes the step."]


def test_coverage_counts_procedures_and_stops_and_nothing_that_was_only_foreseen(scenario, cli):
    def missed(steps):
        scenario(steps)
        coverage = cli("test", "camp", "--update", "--coverage", "--json").json["coverage"]
        return [miss["message"] for miss in coverage["missed"] if miss["name"] != "commands.eat"]

    assert missed("wait until ana.hunger < 40") == [
        "meters.hunger never took this `else`",
        "meters.hunger never took this `away`",
        "meters.hunger never took this `asleep`",
        "procedures.feed never ran",
        "procedures.scare never ran",
        "rules.reset never ran",
    ]
    assert missed("ana.eat(), scare(ana), wait 7h, ana.leave()") == []


def test_a_sweep_keeps_the_calendar_and_the_exact_waits(scenario, cli):
    loop = "{while: ana.hunger < 60, at_most: 5, do: [ana.eat()]}"
    path = scenario(f"{{local_time: 2026-03-29 01:55}}, wait until ana.hunger <= 40, {loop}")
    measures = [part for name in ("real.hour", "real.minute", "ana.hunger") for part in ("--measure", name)]
    table = cli("sweep", path, "--vary", "drain=2,10", *measures).out
    assert [line.split() for line in table.splitlines()[-2:]] == [
        ["2", "3", "5", "60"],
        ["10", "1", "57", "60"],
    ]
