"""What the studio promises, tried in Chromium a key at a time."""

from pathlib import Path

from daybreak.packs.stack import SHIPPED

SLOWLY = 450  # milliseconds between keys: long enough for each to be tried and answered


def test_what_is_typed_in_a_control_is_what_is_taken(open_studio):
    studio = open_studio("coop")
    studio.tab("Keep")
    for typed, taken in (("11:00 PM", "11:00 PM"), ("23:00", "23:00"), ("1:30 AM", "1:30 AM")):
        studio.type("Day ends", typed, pause=60)
        studio.sees(f"day_ends: {taken}")

    studio.type("Pass out share", "150%", pause=SLOWLY)
    studio.sees("not 150%. 10% stays in force.", studio.group("Pass out share"))
    studio.type("Minute length", "1,500ms")
    studio.sees("written like 500ms, 0.7s, 15m or 24h. 0.7s stays in force.", studio.group("Minute length"))
    studio.type("Night hour minutes", "100.0", pause=SLOWLY)
    studio.page.keyboard.type("1")
    studio.holds("Night hour minutes", "100.01")
    studio.sees("100 stays in force.")

    studio.tab("Curves")
    studio.type("Output at point 2 of Rest", "75", pause=SLOWLY)
    studio.sees("75 could be 75% or 7500%.", studio.group("Rest"))
    studio.page.keyboard.type("%")
    studio.sees("[day_ends, 75%]]", studio.page.locator(".preview"))

    studio.enter("Name of the variant", "late")
    studio.sees("Saved in late")
    assert Path("late/pack.yaml").read_text().partition("change:\n")[2] == (
        "  params:\n    day_ends: 1:30 AM\n"
        "  curves:\n    rest: {points: [[midnight, 100%], [day_ends, 75%]]}\n"
    )


def test_a_number_is_not_rewritten_in_a_pause(open_studio):
    studio = open_studio("survival")
    studio.tab("Keep")
    studio.type("Walking hunger", "0.0", pause=SLOWLY)
    studio.sees("walking_hunger: 0.0")
    studio.page.keyboard.type("1")
    studio.sees("walking_hunger: 0.01")
    studio.holds("Walking hunger", "0.01")


def test_what_is_typed_over_a_choice_is_what_is_sent(open_studio):
    studio = open_studio("coop")
    log = studio.page.get_by_role("log")
    studio.tab("Play")
    studio.choose("Command", "Give")
    studio.type("Item", "wheat", pause=60)
    studio.press("Send")
    studio.sees("ana.inventory[wheat]: 0 → 1", log)
    studio.enter("Item", "whet")
    studio.sees("Did you mean wheat?")
    studio.enter("Command", "place mach")
    studio.holds("Command", "Place machine")
    studio.enter("How long to wait", "2 hours")
    studio.sees("Real time is written like")
    studio.enter("Command", "Slep")
    studio.sees("Slep is not in the list. Choose one from the list.")
    studio.type("Command", "Sleep", pause=60)
    studio.press("Send")
    studio.sees("ana went to bed.", log)
    assert log.inner_text().count("ana.give") == 1

    studio.tab("Sweep")
    studio.type("Vary", "pass-out share")
    studio.enter("Values", "0%..50% by 10")
    studio.sees("Values: 10 could be 10% or 1000%. Write them like 0%, 5%, 10%")
    studio.enter("Scenario", "Another one")
    studio.press("Run the sweep")
    studio.sees("Scenario: Another one is not in the list.")


def test_a_failure_comes_first_under_the_tweak_and_under_the_base(open_studio):
    studio = open_studio("coop")
    page = studio.page
    studio.tab("Steps")
    studio.flip("Wake players runs")
    studio.sees("The scenario fails under the tweak: Thursday, spring 4")
    studio.sees("(coop/sleep.yaml:", page.locator(".verdict"))
    assert not page.get_by_role("button", name="in the tweak").count()
    studio.tab("In the end")
    studio.sees("there are no final values")

    studio.tab("Keep")
    studio.press("Save")
    studio.sees("Saved in")
    studio.tab("See")
    studio.sees("The scenario fails: Thursday, spring 4")
    assert not page.get_by_role("button", name="Why").count()


def test_a_wait_that_is_still_pending_is_named_and_can_be_stopped(open_studio):
    studio = open_studio("coop")
    studio.sees("Change anything")
    studio.type("Day ends", "1:00 AM")
    studio.sees("Still pending: wait until world.time == 1:00 AM (coop/scenarios/late-nights")
    studio.sees("Out of date: it is being played again.")
    studio.press("Stop")
    studio.sees("Out of date: you stopped the playing.")
    studio.press("Undo")
    studio.no_longer_sees("Out of date")


def test_old_results_are_marked_until_they_are_true_again(open_studio, ferry, cli):
    cli("test", "--update")
    scenario = ferry / "scenarios/crossing.scenario.yaml"
    sound, studio = scenario.read_text(), open_studio("ferry")
    studio.tab("Sweep")
    studio.enter("Measure", "ana.coins")
    studio.page.get_by_role("img", name="ana.coins by fare").wait_for()
    studio.type("Fare", "4")
    studio.sees("Out of date: the rules have changed")
    studio.press("Undo")
    studio.no_longer_sees("Out of date")

    studio.tab("Test")
    studio.press("Run the tests")
    studio.sees("1 passed")
    scenario.write_text(f"{sound}\nseed: 2\n")
    studio.sees("Out of date: 1 result")
    studio.no_longer_sees("1 passed")
    studio.tab("Sweep")
    studio.sees("Out of date: the scenario has changed")

    studio.tab("See")
    studio.sees("ana paid 3.")
    scenario.write_text(sound.replace("cross()", "cros()"))
    studio.sees("Out of date: the scenario has mistakes.")
    scenario.write_text(sound)
    studio.no_longer_sees("Out of date")
    studio.no_longer_sees("Did you mean")


def test_a_sweep_says_what_went_wrong_and_what_it_leaves_out(open_studio, ferry, write):
    write(
        "a.scenario.yaml",
        "packs: [ferry]\nparams: {fare: 2}\nplayers: [ana]\nsteps: [ana.join(), ana.cross()]",
    )
    studio = open_studio("ferry")
    studio.tab("Sweep")
    studio.type("Values", "0..250")
    studio.enter("Measure", "ana.coins")
    studio.sees("Stepped over in 240 runs: a.scenario.yaml:4:21: Refused: You have only 10.")
    studio.sees("1 run with a step not as written")
    studio.sees("This scenario sets Fare itself.")
    studio.sees("The plot has all 251 values. This list has the first 200.")
    studio.type("Values", "1, 2")
    studio.enter("Measure", "1 / (ana.coins - ana.coins)")
    studio.sees("Failed in all 2 runs")
    studio.type("Fare", "5")
    studio.tab("Test")
    studio.press("Run the tests")
    studio.sees("This scenario sets Fare itself, and its own value wins over yours.")
    studio.tab("Sweep")
    assert not studio.page.get_by_text("Every run ends alike").count()


def test_every_change_is_undone_and_redone_by_the_keys(open_studio):
    studio = open_studio("coop")
    keys = studio.page.keyboard
    studio.tab("Play")
    studio.type("Pass out cap", "300", pause=60)
    studio.send("ana", "Move", place="town")
    studio.shows("place", "ana", "town")
    studio.press("Start over")
    studio.shows("place", "ana", "home")
    studio.stack("coop", "lighthouse")
    studio.sees("Packs: lighthouse")
    studio.page.get_by_role("dialog").wait_for(state="detached")

    keys.press("ControlOrMeta+z")
    studio.sees("Packs: coop")
    keys.press("ControlOrMeta+z")
    studio.shows("place", "ana", "town")
    keys.press("ControlOrMeta+z")
    studio.shows("place", "ana", "home")
    studio.input("Pass out cap").focus()
    keys.press("ControlOrMeta+z")
    studio.holds("Pass out cap", "1000")
    keys.press("ControlOrMeta+Shift+z")
    keys.press("ControlOrMeta+y")
    studio.holds("Pass out cap", "300")
    studio.shows("place", "ana", "town")


def test_the_work_outlasts_a_reload_and_a_restart(open_studio, start_studio):
    studio = open_studio("cozy")
    studio.tab("Play")
    studio.type("Pass out cap", "300")
    studio.type("Pass out share", "150%")
    studio.send("bo", "Move", place="town")
    studio.enter("How long to wait", "1m30s")
    studio.sees("Real time passed: 1m30s")

    def is_as_it_was(studio):
        studio.tab("Play")
        studio.sees("Real time passed: 1m30s")
        studio.shows("place", "bo", "town")
        studio.holds("Pass out cap", "300")
        studio.holds("Pass out share", "150%")

    studio.page.reload()
    is_as_it_was(studio)
    studio.page.close()
    start_studio.stop()
    is_as_it_was(studio := open_studio())
    studio.sees("Packs: coop + cozy")


def test_a_refused_move_is_listed_while_time_runs_and_returns(open_studio, ferry):
    studio = open_studio("ferry")
    studio.tab("Play")
    for coins in ("7", "4"):
        studio.send("ana", "Cross")
        studio.shows("coins", "ana", coins)
    studio.type("Fare", "6")
    studio.sees("These rules refuse 1 move")
    studio.press("Run")
    studio.no_longer_sees("Real time passed: 0s")
    studio.press("Hold")
    studio.sees("You have only 4.", studio.page.get_by_role("log"))
    studio.press("Reset Fare")
    studio.no_longer_sees("These rules refuse")
    assert studio.page.get_by_role("log").inner_text().count("ana paid 3.") == 2


def test_what_is_saved_is_what_is_on_the_screen_and_old_words_go(open_studio, ferry):
    rules, studio = ferry / "rules.yaml", open_studio("ferry")
    sound = rules.read_text()
    studio.tab("Play")
    studio.send("ana", "Cross")
    studio.shows("coins", "ana", "7")
    rules.write_text(sound.replace("-= fare", "-= fair"))
    studio.sees("Did you mean")
    studio.press("Start over")
    studio.shows("coins", "ana", "10")
    studio.enter("Name of the scenario", "Nobody crosses")
    studio.sees("Mend those first")
    rules.write_text(sound)
    studio.no_longer_sees("Mend those first")
    studio.press("Save as a scenario")
    studio.sees("Saved as")
    assert (
        (ferry / "scenarios/nobody-crosses.scenario.yaml")
        .read_text()
        .endswith("  - ana.join()\n  - bo.join()\n")
    )
    studio.enter("How long to wait", "1s")
    studio.no_longer_sees("Saved as")


def test_four_players_and_their_things_stay_in_view(open_studio):
    studio = open_studio("coop")
    studio.tab("Play")
    for name in ("cy", "wait"):
        studio.enter("New player", name)
        studio.shows("energy", name, "270")
        studio.holds("New player", "")
    studio.send("wait", "Give", item="wheat")
    studio.shows("inventory", "wait", "{wheat: 1}")
    studio.send("wait", "Place machine", id='Bo\'s "big" keg', machine="keg")
    studio.sees("is new")
    studio.choose("Command", "Load")
    studio.holds("Recipe", "beer")
    studio.press("Send")
    studio.sees("recipe beer", studio.page.locator(".things"))
    frame = studio.page.locator(".players").bounding_box()
    for field in ("money", "place", "energy", "health"):
        cell = studio.page.get_by_label(f"{field} of wait", exact=True).bounding_box()
        assert all(
            cell[at] + cell[size] <= frame[at] + frame[size] for at, size in (("x", "width"), ("y", "height"))
        )
    studio.enter("Name of the scenario", "A big keg")
    studio.sees("with its snapshot")


def test_the_focus_is_never_dropped_and_no_message_shows_the_machinery(open_studio):
    studio = open_studio("coop")
    page = studio.page

    def works(name):
        page.get_by_role("button", name=name, exact=True).focus()
        page.keyboard.press("Enter")
        page.get_by_role("button", name=name, exact=True).wait_for(state="hidden")
        page.wait_for_function(
            "document.activeElement !== document.body && document.activeElement.checkVisibility()"
        )

    studio.type("Pass out cap", "300")
    studio.enter("Plot another value", "ana.energy")
    works("Remove the plot of ana.energy")
    works("Reset Pass out cap")
    assert page.evaluate("document.activeElement.ariaLabel") == "Pass out cap"
    studio.tab("Tables")
    works("Open Items")
    works("Back to the list")
    studio.tab("Params")
    studio.type("Pass out cap", "300")
    studio.tab("Sweep")
    studio.press("Run the sweep")
    studio.sees("coop/scenarios/late-nights.scenario.yaml")
    assert str(SHIPPED) not in page.inner_text("body")
    studio.type("Pass out share", "150%")
    studio.tab("Keep")
    works("Save")
    assert page.evaluate("document.activeElement.tagName") != "BUTTON"
    works("Reset all")

    studio.stack("lighthouse")
    studio.sees("my-variant and lighthouse are each a whole game")
    assert page.locator(".problem").all_inner_texts() == [
        "my-variant and lighthouse are each a whole game, so only one of them can be in a stack."
    ]
