"""Honey Hill, played alone."""

import json
import re
import subprocess
from urllib.parse import urlsplit

import pytest

import daybreak

from .honey_hill import EXAMPLE, SERVE, copy_into, serving

MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return copy_into(tmp_path_factory.mktemp("web")).parents[1]


@pytest.fixture(scope="module")
def address(home):
    with serving(home) as address:
        yield address


@pytest.fixture
def page(visit, address):
    return visit(address)


def text(page, selector):
    return page.locator(selector).text_content()


def press(page, name):
    page.get_by_role("button", name=name).click(force=True)
    page.clock.run_for(16)


def stored(page):
    return page.evaluate("localStorage.getItem('honey-hill')")


def visit_with(visit, address, save):
    return visit(address, f"localStorage['honey-hill'] ??= {json.dumps(save)}")


def sleep(page, milliseconds):
    """The wall clock moves with no frame, and then one comes."""
    page.clock.set_system_time((page.evaluate("Date.now()") + milliseconds) / 1000)
    page.clock.run_for(16)


def test_the_readme_gives_the_command_that_is_tested():
    assert f"\npython {SERVE[1]}\n" in (EXAMPLE / "README.md").read_text()


def test_the_scenarios_reach_all_of_the_pack(cli):
    assert cli("check", "--strict", EXAMPLE / "honey-hill").status == 0
    assert cli("test", EXAMPLE, "--fail-under", "100").status == 0


def test_the_scenarios_pass_on_a_build(cli, node):
    assert "3 passed." in cli("test", EXAMPLE, "--target", "js").out


def test_the_code_is_checked_against_the_built_types(cli, node, folder):
    copy = copy_into(folder)
    cli("build", copy / "honey-hill", "--out", copy / "site" / "rules.js")
    cli("build", copy / "honey-hill", "--client", "--out", copy / "site" / "client.js")
    tsc = [node.modules / "typescript" / "bin" / "tsc", "--project", copy]
    node(*tsc)
    view = copy / "site" / "view.js"
    view.write_text(view.read_text().replace('"sow",', '"sew",'))
    assert '"sew"' in node(*tsc, status=2)


def test_a_mistake_in_the_pack_is_told_and_nothing_is_served(folder):
    copy_into(folder, "world.beds += 1", "world.bedz += 1")
    result = subprocess.run([*SERVE, "--port", "0"], capture_output=True, text=True, timeout=120)
    assert result.returncode == 2
    assert "Did you mean `beds`?" in result.stdout + result.stderr


def test_a_port_in_use_is_told(address, folder):
    copy_into(folder)
    assert urlsplit(address).hostname == "127.0.0.1"
    port = str(urlsplit(address).port)
    result = subprocess.run([*SERVE, "--port", port], capture_output=True, text=True, timeout=120)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Cannot serve on port {port}")


def test_the_dial_moves_at_every_frame_between_steps_and_across_them(page):
    page.clock.run_for(1_200)
    angles, times = [], set()
    for _ in range(8):
        page.clock.run_for(16)
        angle = page.evaluate("getComputedStyle(document.querySelector('.dial'), '::after').rotate")
        angles.append(float(angle.removesuffix("deg")))
        times.add(text(page, "#time"))
    assert times == {"6:00 AM", "6:10 AM"}
    assert angles == pytest.approx([angles[0] + frame * 360 * 16 / (3 * MINUTE) for frame in range(8)], 1e-4)


def test_night_darkens_the_sky_and_sleep_ends_it(page):
    dark = "+getComputedStyle(document.querySelector('.scene')).getPropertyValue('--dark')"
    sleep(page, 130_000)
    assert (text(page, "#time"), page.evaluate(dark)) == ("11:20 PM", 1)
    press(page, "Sleep")
    assert (text(page, "#day"), text(page, "#time")) == ("Day 2", "6:00 AM")
    assert page.evaluate(dark) < 0.1


def test_a_button_is_greyed_out_with_its_reason_until_it_is_allowed(page):
    collect = page.get_by_role("button", name="Collect honey")
    press(page, "Collect honey")
    assert collect.is_disabled()
    assert (text(page, "#collect small"), text(page, "#jars")) == ("No jar is full yet.", "3/24")
    press(page, "Build a hive You need 30g more.")
    assert text(page, "#money") == "20g"
    sleep(page, 6_000)
    assert collect.is_enabled()
    assert text(page, "#collect small") == "1 jar ready"


def test_it_plays_by_keyboard_and_a_greyed_button_keeps_the_focus(page):
    for key in ("Tab", "Enter", "Tab", "Space"):
        page.keyboard.press(key)
        page.clock.run_for(16)
    assert (text(page, "#jars"), text(page, "#money")) == ("3/24", "0g")
    assert text(page, ":focus small") == "You need 40g more."


@pytest.mark.parametrize("size", [(320, 568), (390, 844), (740, 360), (1280, 720)])
def test_it_fits_the_screen(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == list(size)
    assert page.locator(".clock").bounding_box()["y"] == page.locator("dl").bounding_box()["y"]


def test_a_reload_goes_on_from_where_it_was(page):
    press(page, "Sow flowers")
    sleep(page, 3_000)
    page.reload()
    assert [text(page, part) for part in ("#money", "#time", "#absence")] == ["0g", "6:20 AM", ""]


def test_time_with_the_page_closed_is_made_up_as_python_would(page, visit, address):
    press(page, "Collect honey")
    page.goto(f"{address}style.css")  # out of the game, but where its storage can be read
    before = json.loads(stored(page))
    page.clock.set_system_time((before["seenAt"] + HOUR) / 1000)
    page = visit(address)
    assert text(page, "#absence") == (
        "You were away for 1 hour. 20 nights passed on the hill. "
        "Travellers bought 3 jars for 15g. The hives hold 6 jars."
    )
    rules = daybreak.load(EXAMPLE / "honey-hill")
    world = daybreak.World.restore(before["dump"], rules)
    world.send("You", "leave")
    world.advance(HOUR)
    world.send("You", "join")
    assert json.loads(stored(page))["dump"] == world.dump()


def test_a_tab_that_slept_makes_up_the_time(page):
    sleep(page, 7 * MINUTE)
    assert text(page, "#absence").startswith("You were away for 7 minutes. 2 nights passed on the hill.")
    assert (text(page, "#day"), text(page, "#time")) == ("Day 3", "2:00 PM")


def test_a_century_away_counts_as_eight_hours(page):
    sleep(page, 36_500 * DAY)
    assert text(page, "#absence").startswith("You were away for 36500 days. 160 nights passed")
    sleep(page, 1_250)
    assert (text(page, "#day"), text(page, "#time")) == ("Day 161", "6:10 AM")


def test_a_clock_that_goes_back_neither_undoes_nor_stops_the_game(page):
    sleep(page, 2_500)
    sleep(page, -DAY)
    assert text(page, "#time") == "6:20 AM"
    press(page, "Sow flowers")
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 - 3_600)
    page.reload()
    sleep(page, 1_250)
    assert [text(page, part) for part in ("#money", "#time", "#absence")] == ["0g", "6:30 AM", ""]


def test_a_second_tab_takes_the_game_over_and_the_first_can_take_it_back(page, visit, address):
    press(page, "Collect honey")
    second = visit(address)
    press(second, "Sow flowers")
    page.get_by_text("The game has gone on in another tab.").wait_for()
    second.clock.fast_forward(5_000)
    assert (text(page, "#time"), text(second, "#time")) == ("6:00 AM", "6:40 AM")
    with page.expect_navigation():
        page.get_by_role("button", name="Reload").click()
    assert text(page, "#sow small").startswith("You need")
    press(page, "Sleep")
    page.clock.fast_forward(5_000)
    second.get_by_text("The game has gone on in another tab.").wait_for()


def test_a_tab_that_did_not_hear_of_another_does_not_write_over_it(page):
    page.evaluate("localStorage['honey-hill'] = 'from another tab'")  # a tab hears only of others' writes
    press(page, "Collect honey")
    assert stored(page) == "from another tab"
    assert "another tab" in text(page, "#notice p")


@pytest.mark.parametrize(
    ("save", "cause"),
    [
        ("", "SyntaxError"),
        ("null", "TypeError"),
        ('{"dump": "{}"}', "It does not say when it was made."),
        (json.dumps({"seenAt": 0, "dump": '{"daybreak_dump": 1, "check'}), "damaged or cut short"),
        (json.dumps({"seenAt": 0, "dump": '{"daybreak_dump": 99}'}), "Upgrade Daybreak"),
    ],
)
def test_a_save_that_cannot_be_opened_is_told_of_and_kept(visit, address, save, cause):
    page = visit_with(visit, address, save)
    press(page, "Sow flowers")
    page.clock.fast_forward(6_000)
    page.reload()
    assert text(page, "#notice p").startswith("Your save cannot be opened.")
    assert cause in text(page, "#notice p")
    assert stored(page) == save


def test_a_save_that_is_set_aside_is_still_there(visit, address):
    page = visit_with(visit, address, "damaged")
    press(page, "Set it aside")
    press(page, "Sow flowers")
    page.reload()
    assert page.locator("#notice").is_hidden()
    assert text(page, "#money") == "0g"
    assert "damaged" in page.evaluate("Object.values(localStorage)")


def test_full_storage_is_told_of_until_there_is_room(visit, address):
    fill = """for (let size = 2 ** 23; size >= 1; size /= 2)
      try { localStorage.ballast = (localStorage.ballast ?? "") + "x".repeat(size) } catch {}"""
    page = visit(address, fill)
    press(page, "Sow flowers")
    assert "full or blocked" in text(page, "#notice p")
    assert (text(page, "#money"), stored(page)) == ("0g", None)
    page.evaluate("delete localStorage.ballast")
    page.clock.fast_forward(5_000)
    assert page.locator("#notice").is_hidden()
    assert stored(page)


def test_blocked_storage_is_told_of_and_the_game_plays(visit, address):
    block = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('Denied') }})"
    page = visit(address, block)
    press(page, "Sow flowers")
    assert "full or blocked" in text(page, "#notice p")
    assert text(page, "#money") == "0g"


def test_a_packs_text_stays_text(visit, folder):
    copy_into(folder, "Wait for dusk.", "<img src=x> & <b>wait</b>")
    with serving(folder) as address:
        assert text(visit(address), "#sleep small") == "<img src=x> & <b>wait</b>"


def test_a_rule_that_fails_stops_the_game_and_keeps_the_save(visit, folder):
    copy_into(folder, "world.jars -= bought", "world.jars -= 100")
    with serving(folder) as address:
        page = visit(address)
        press(page, "Collect honey")
        page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 60)
        page.reload()
        assert re.match(r"The game has stopped.*honey-hill/pack.yaml:\d+", text(page, "#notice p"))
        page.clock.fast_forward(6_000)
        page.reload()
        world = daybreak.World.restore(
            json.loads(stored(page))["dump"], daybreak.load(EXAMPLE / "honey-hill")
        )
        assert world.get("now < 1s and world.jars == 3")
        assert ["serve_a_traveller" in fault for fault in visit.faults] == [True, True]
        visit.faults.clear()
