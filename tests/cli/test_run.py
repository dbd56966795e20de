from textwrap import dedent

import pytest

from daybreak.packs.stack import shipped_packs

CROSSING = "ferry/scenarios/crossing.scenario.yaml"


def test_with_no_scenario_it_gives_a_tour_of_coop(cli):
    outcome = cli("run")
    assert (outcome.status, outcome.err) == (0, "")
    assert "6:00 AM" in outcome.out
    assert "Played on coop." in outcome.out


def test_it_prints_the_timeline_and_the_state_that_it_ended_in(cli, ferry):
    outcome = cli("run", CROSSING)
    assert outcome.status == 0
    assert outcome.out == dedent("""\
        A crossing costs the fare

               0s  > ana.join()
                       ana joined.
                   > ana.cross()
                       ana paid 3.
                   > wait 2s
               2s      The bell rang.
                   > expect ana.coins < 10

        In the end
          world
            bells: 1
          players["ana"]
            admin: true
            coins: 7
            online: true

        Played on ferry. 1 expectation held.
        """)
    assert not (ferry / "scenarios" / "__snapshots__").exists()


def test_the_packs_view_gives_the_headings_and_stamps(cli, ferry, write):
    write("ferry/view.yaml", 'view: {heading: "Watch {world.bells + 1}", stamp: "{world.bells} bells"}')
    assert "\nWatch 2\n  1 bells      The bell rang.\n" in cli("run", CROSSING).out


def test_json_holds_the_events_with_their_data_and_the_state(cli, ferry):
    result = cli("run", CROSSING, "--json", "--set", "fare=4").json
    events = [(line["now"], line["event"], line["data"]) for line in result["timeline"] if "event" in line]
    assert events == [
        (0, "joined", {"player": "ana", "first_time": True}),
        (0, "crossed", {"player": "ana", "fare_paid": 4}),
        (2000, "rang", {}),
    ]
    assert (result["ok"], result["packs"], result["problems"]) == (True, ["ferry"], [])
    assert result["state"]["players"]["ana"]["coins"] == 6


def test_a_failure_exits_with_1_after_the_timeline_so_far(cli, ferry):
    outcome = cli("run", CROSSING, "--set", "fare=0")
    assert outcome.status == 1
    assert "The bell rang." in outcome.out
    assert outcome.err.startswith(f"{CROSSING}:7:")


def test_failures_and_mistakes_come_as_json_too(cli, ferry):
    failed, mistaken = (cli("run", CROSSING, "--json", "--set", setting) for setting in ("fare=0", "far=0"))
    assert (failed.status, failed.json["ok"], failed.json["problems"][0]["line"]) == (1, False, 7)
    assert (mistaken.status, mistaken.json["ok"], mistaken.json["problems"][0]["file"]) == (2, False, "--set")


def test_a_packs_text_is_never_markup_or_a_terminal_code(cli, ferry, write):
    write("ferry/loud.yaml", r'change: {events: {rang: {message: "[red]Dong[/] :bell: \e[2J"}}}')
    out = cli("run", CROSSING).out
    assert "[red]Dong[/] :bell:" in out
    assert "\x1b" not in out


def test_an_unknown_option_is_bad_input(cli):
    outcome = cli("run", "--pakc", "coop")
    assert outcome.status == 2
    assert "--pack" in outcome.err


@pytest.mark.parametrize(
    "options",
    [
        *(f"--pack {name}" for name in shipped_packs()),
        "--pack authentic --pack time-freeze --pack majority-sleep --pack cozy",
        "--set minute_length=0.001s",
        "--set minute_length=10s --set tick_minutes=60 --set day_starts=8:00AM --set day_ends=11:00PM",
    ],
)
def test_a_tour_plays_under_any_shipped_pack_and_params(cli, options):
    outcome = cli("run", *options.split())
    assert (outcome.status, outcome.err) == (0, "")


def test_a_pack_given_as_the_scenario_is_pointed_to_its_option(cli):
    assert "`--pack classic`" in cli("run", "classic").err


def test_a_whole_game_with_no_tour_is_played_by_itself(cli, make_pack):
    make_pack("own", "state: {world: {day: whole}}")
    result = cli("run", "--pack", "own")
    assert (result.status, result.out.splitlines()[-1]) == (0, "Played on own.")


def test_only_its_own_mistakes_are_told(cli, make_pack):
    make_pack("own", "state: {world: {day: whole, year: whol}}")
    result = cli("run", "--pack", "own")
    assert (result.status, "`whol`" in result.err, "already defined" in result.err) == (2, True, False)


@pytest.mark.parametrize("text", ["params: {unrelated: 1}", "change: {params: {pass_out_cap: 5}}"])
def test_an_add_on_that_extends_nothing_is_stacked_on_the_farm(cli, make_pack, text):
    make_pack("extra", text)
    assert "Played on coop + extra." in cli("run", "--pack", "extra").out
