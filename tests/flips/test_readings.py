"""Each variant on the coop pages does what they say, and plain `coop` does not."""

import re
from pathlib import Path

import pytest

PAGES = "".join(page.read_text("utf-8") for page in Path(__file__).parents[2].glob("docs/packs/coop*.md"))
VARIANTS = dict(re.findall(r'```yaml title="([\w-]+)/pack\.yaml"\n(.*?)```', PAGES, re.S))

NIGHT = "ana.sleep(); bo.sleep()"
MAIN_EVENT = f"world.day = 12; {NIGHT}; ana.move(town); wait 126s; ana.start_main_event()"

# Steps are separated by semicolons. Ana and Bo have joined before the first.
STEPS = {
    "one-cookbook": "ana.learn_recipe(bread); expect bo.recipes == [bread]",
    "count-rainy-days": (
        "bo.leave(); world.weather = rain; emit day_started(); bo.join();"
        "expect last(log.welcome_back).rainy_days == 1"
    ),
    "anyone-slows": "ana.move(deep_cavern); wait 54s; expect world.time == 7:00 AM",
    "lone-menus": "ana.open_menu(); wait 7s; bo.leave(); wait 1m; expect world.time == 6:10 AM",
    "admin-pauses": "refuse bo.pause(); ana.pause(); refuse bo.resume(); ana.resume()",
    "pause-leaves-too": (
        "ana.pause(); bo.leave(); expect world.paused; ana.leave(); expect not world.paused"
    ),
    "encores": f"{MAIN_EVENT}; refuse ana.start_main_event(); ana.end_main_event(); ana.start_main_event()",
    "main-event-pauses": (
        f"{MAIN_EVENT}; expect world.paused; refuse bo.move(town); bo.resume(); expect not world.main_event;"
        "world.main_event_held = false; ana.start_main_event(); ana.end_main_event(); expect not world.paused"
    ),
    "quick-offline": "ana.leave(); bo.leave(); wait 16m48s; expect world.machine_minutes == 1600",
    "keep-health": (
        "wait until world.time == 1:00 AM; bo.sleep(); wait 42s;"
        "expect ana.health == 100 and ana.energy == 135 and bo.health == 75"
    ),
    "free-at-home": "bo.move(town); wait 14m; expect [e.fee for e in log.passed_out] == [0, 50]",
    "fees-after-payout": (
        "bo.leave(); ana.give(melon, 2); ana.ship(melon, 2); wait 14m; expect ana.money == 900;"
        f"bo.join(); {NIGHT}; expect ana.money == 900"
    ),
    "equal-fees": "ana.money = 5000; wait 14m; expect [e.fee for e in log.passed_out] == [500, 500]",
    "as-they-left": (
        "bo.move(town); bo.exert(70); bo.leave(); ana.sleep(); bo.join();"
        "expect bo.place == town and bo.energy == 200"
    ),
    # It snows on most winter days. Winter 8 and 25 are festivals.
    "weather-first": (
        f"world.season = winter; world.day = 7; {NIGHT}; {NIGHT}; expect world.weather == sun;"
        f"world.day = 24; {NIGHT}; {NIGHT}; expect world.weather == sun;"
        "expect any(e.weather == snow for e in log.weather_reported)"
    ),
    "split-overnight": (
        "ana.give(melon, 2); ana.ship(melon, 2); ana.split_wallets(); expect not world.separate_wallets;"
        f"{NIGHT}; expect world.separate_wallets and ana.money == 500 and bo.money == 500"
    ),
    "lose-odd-coins": "ana.money = 1001; ana.split_wallets(); expect ana.money == 500 and bo.money == 500",
    "penniless-newcomers": "ana.split_wallets(); cy.join(); expect cy.money == 0 and ana.money == 250",
    "strict-farm": (
        "ana.give(melon_seeds, 1); refuse ana.plant('plot', melon); bo.leave(); ana.earn(10); bo.join();"
        "expect bo.money == 510 and last(log.welcome_back).money_earned == 0"
    ),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_gives_the_other_reading(name, write, cli):
    steps = ["ana.join()", "bo.join()", *STEPS[name].split(";")]
    lines = "".join(f"  - {step.strip()}\n" for step in steps)
    write(f"{name}/pack.yaml", VARIANTS[name])
    write("reading.scenario.yaml", f"players: [ana, bo, cy]\nsteps:\n{lines}")

    with_variant = cli("run", "reading.scenario.yaml", "--pack", name)
    assert with_variant.status == 0, with_variant.text
    assert cli("run", "reading.scenario.yaml").status != 0
