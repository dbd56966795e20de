"""`real` under the host. In Paris, 2027 loses an hour on 28 March and gains it on 31 October."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from daybreak.model.calendar import local_time

HOUR = 3_600_000
PARIS = ZoneInfo("Europe/Paris")
SPRING, AUTUMN = "2027-03-27 23:30", "2027-10-30 23:30"

BELL = """
state:
  world: {spare: whole}
commands:
  jam: {do: emit jammed()}
events:
  jammed:
rules:
  seize: {when: jammed, do: world.spare = floor(1 / world.spare)}
"""
CHIMES = """
state:
  world: {chimed: {type: list of whole}, years: {type: list of whole}}
rules:
  chime: {for: hour in 0..23, whenever: real.hour == hour, do: "world.chimed += [hour]"}
  date: {for: year in 1970..2030, whenever: real.year == year, do: "world.years += [year]"}
"""


@pytest.fixture
def tower(rig, make_rules):
    def make(start, texts=(BELL, CHIMES)):
        wall = int(datetime.fromisoformat(start).replace(tzinfo=PARIS).timestamp()) * 1000
        return rig(make_rules(*texts), wall=wall, zone=PARIS)

    return make


def lag(tower):
    return local_time(datetime.fromtimestamp(tower.wall / 1000, tower.zone)) - tower.simulation.local_time


@pytest.mark.parametrize("passing", ["running", "down", "reloaded"])
@pytest.mark.parametrize(("start", "hours"), [(SPRING, [23, 0, 1, 3, 4, 5]), (AUTUMN, [23, 0, 1, 2, 3])])
def test_daylight_saving_comes_at_its_moment(tower, start, hours, passing):
    tower = tower(start)
    if passing == "reloaded":
        assert tower.reload(tower.rules)
    tower.crash(down_for=5 * HOUR) if passing == "down" else tower.wait(5 * HOUR)
    world = tower.game().world
    assert (world["chimed"], world["years"], lag(tower)) == (hours, [2027], 0)


@pytest.mark.parametrize("how", ["restart", "reload", "reload in play"])
def test_rules_that_come_to_read_it_never_see_1970(tower, make_rules, how):
    tower = tower(SPRING, [BELL])
    tower.wait(HOUR)
    assert "offset" not in tower.simulation.dump()
    tower.rules = make_rules(BELL, CHIMES)
    if how == "reload in play":
        tower.join("ana")
    tower.crash(down_for=HOUR) if how == "restart" else (tower.reload(tower.rules), tower.wait(HOUR))
    world = tower.game().world
    assert (world["chimed"], world["years"], lag(tower)) == ([0, 1], [2027], 0)


def test_it_is_put_right_after_a_halt(tower):
    tower = tower(SPRING)
    tower.join("ana").command("jam")
    tower.wait(5 * HOUR)
    assert lag(tower) == 6 * HOUR
    tower.reload(tower.rules)
    assert (tower.now, tower.game().world["chimed"], lag(tower)) == (0, [23, 5], 0)


@pytest.mark.parametrize("hours", [-60, -2, 7])
@pytest.mark.parametrize("is_running", [True, False])
def test_it_follows_a_system_clock_that_is_set(tower, hours, is_running):
    tower = tower(SPRING)
    tower.wall += hours * HOUR
    tower.turn() if is_running else tower.crash()
    assert (lag(tower), tower.now) == (0, max(hours, 0) * HOUR)
    tower.wait(70 * HOUR)
    assert lag(tower) == 0


def test_clocks_that_drift_a_little_apart_make_no_step(tower):
    tower = tower(SPRING)
    work = tower.simulation.work
    tower.wall += 900
    tower.wait(1000)
    assert (tower.simulation.work, lag(tower)) == (work, 900)
    tower.wall += 900
    tower.wait(1000)
    assert lag(tower) == 0


def test_a_start_in_another_zone_is_a_jump(tower):
    tower = tower(SPRING)
    tower.zone = ZoneInfo("America/New_York")
    tower.crash()
    assert (tower.game().world["chimed"], lag(tower)) == ([23, 18], 0)


@pytest.mark.parametrize(("options", "zone"), [([], "UTC"), (["--time-zone", "Asia/Tokyo"], "Asia/Tokyo")])
def test_serve_takes_its_zone_from_the_flag_alone(serve, make_pack, monkeypatch, options, zone):
    monkeypatch.setenv("TZ", "America/Lima")
    make_pack("tower", "state: {world: {hour: {is: real.hour}}}")
    before = datetime.now(ZoneInfo(zone)).hour
    host = serve("--pack", "tower", *options)
    assert host.opening["time_zone"] == zone
    assert host.game().world["hour"] in (before, datetime.now(ZoneInfo(zone)).hour)


def test_a_misspelt_zone_leaves_no_file(cli, folder):
    outcome = cli("serve", "farm.db", "--time-zone", "Europe/Pari")
    assert (outcome.status, list(folder.iterdir())) == (2, [])
    assert "Did you mean `Europe/Paris`?" in outcome.err
