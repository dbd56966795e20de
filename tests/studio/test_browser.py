"""A designer's tasks, from end to end, in Chromium."""

from pathlib import Path

LATE_NIGHT = """
    name: A late night
    packs: [coop]
    players: [ana]
    steps:
      - ana.join()
      - ana.money = 20000
      - wait until world.mornings == 1
    """


def test_a_designer_lowers_the_cap_flips_a_row_and_keeps_the_variant(open_studio, write, cli):
    write("late.scenario.yaml", LATE_NIGHT)
    studio = open_studio()
    studio.sees("ana passed out and lost 1000g.")

    studio.enter("Search", "pass out")
    studio.no_longer_sees("Cabin upgrades")
    studio.enter("Pass out cap", "300")
    verdict = studio.page.locator(".verdict")
    studio.sees("First difference: Monday, spring 1, year 1, 2:00 AM")
    studio.sees("ana passed out and lost 1000g.", verdict)
    studio.sees("ana passed out and lost 300g.", verdict)
    studio.sees("Base: 1000", studio.group("Pass out cap"))

    studio.enter("Pass out share", "150%")
    studio.sees("must be at most 100%, not 150%.", studio.group("Pass out share"))
    studio.sees("ana passed out and lost 300g.", verdict)
    with studio.redrawing(".verdict > *"):
        studio.press("Reset Pass out share")
    studio.no_longer_sees("must be at most")
    assert studio.field("Pass out share").input_value() == "10%"

    studio.press("Why ana.money is 19700 in the tweak")
    studio.sees("pass_out_cap is 300, a param set by your tweak")
    studio.press("Close")

    studio.tab("Sharing")
    studio.sees("cannot be flipped", studio.group("Calendar"))
    assert studio.page.get_by_role("switch", name="Calendar is shared").is_disabled()
    studio.flip("Recipes is shared")
    studio.sees("Base: per player", studio.group("Recipes"))

    studio.tab("Sweep")
    studio.enter("Values", "0..1000 by 500")
    studio.page.get_by_role("img", name="ana.money by pass_out_cap").wait_for()
    figures = studio.page.locator(".figures .pair > *").all_inner_texts()
    assert figures == ["0", "20000", "500", "19500", "1000", "19000"]

    studio.tab("Keep")
    studio.enter("Name of the variant", "gentle")
    studio.sees("--pack gentle")
    assert Path("gentle/pack.yaml").read_text() == (
        "format: 1\nname: gentle\nextends: [coop]\nchange:\n"
        "  params:\n    pass_out_cap: 300\n  ownership:\n    recipes: {shared: true}\n"
    )
    outcome = cli("run", "late.scenario.yaml", "--pack", "gentle", "--json").json
    assert outcome["state"]["players"]["ana"]["money"] == 19700
    assert outcome["state"]["shared"]["recipes"]


def test_two_players_play_through_a_night_and_it_is_saved_as_a_scenario(open_studio, cli):
    studio = open_studio()
    studio.tab("Play")
    ana, bo = studio.group("ana"), studio.group("bo")
    studio.choose("Command", "Sleep", ana)
    studio.press("Send", ana)
    studio.sees("Waiting for bo to go to bed.")

    studio.choose("Command", "Move", bo)
    studio.choose("Place", "town", bo)
    studio.press("Send", bo)
    studio.sees("town", bo.get_by_role("region"))
    studio.choose("Command", "Sleep", bo)
    studio.press("Send", bo)
    bo.get_by_role("alert").wait_for()

    studio.choose("Command", "Pause", bo)
    studio.press("Send", bo)
    studio.sees("The clock is stopped: paused.")
    studio.choose("Command", "Resume", bo)
    studio.press("Send", bo)
    studio.no_longer_sees("The clock is stopped")

    studio.press("Next day")
    studio.sees("Tuesday, spring 2, year 1")
    studio.sees("bo passed out and lost 50g.", ana)
    studio.sees("bo woke with 135 energy", bo)
    assert "bo woke" not in ana.inner_text()
    log = bo.get_by_role("log")
    told = [log.inner_text().index(words) for words in ("Monday", "bo passed out", "Tuesday", "bo woke")]
    assert told == sorted(told)
    studio.choose("Command", "Ship", bo)
    bo.get_by_role("combobox", name="Item").wait_for()
    assert log.bounding_box()["height"] >= 200

    studio.enter("Name of the scenario", "Bo stays out late")
    studio.sees("with its snapshot")
    assert "bo.move(town)" in Path("scenarios/bo-stays-out-late.scenario.yaml").read_text()
    assert "bo passed out and lost 50g." in Path("scenarios/__snapshots__/bo-stays-out-late.txt").read_text()
    assert cli("test").status == 0

    studio.enter("Pass out share", "20%")
    studio.sees("bo passed out and lost 100g.", ana)


def test_a_changed_snapshot_is_accepted_only_once_the_tweak_is_saved(open_studio, ferry, cli):
    cli("test", "--update")
    snapshot = ferry / "scenarios" / "__snapshots__" / "crossing.txt"
    studio = open_studio("ferry", "--set", "fare=5")
    studio.tab("Test")
    studio.press("Run the tests")
    studio.sees("ana paid 3.", studio.page.locator(".removed"))
    studio.sees("ana paid 5.", studio.page.locator(".added"))
    studio.sees("first save your tweak")
    assert not studio.page.get_by_role("button", name="Accept").count()

    studio.tab("Keep")
    studio.sees("ferry/rules.yaml")
    studio.press("Save")
    studio.sees("Saved")
    studio.tab("Test")
    studio.press("Run the tests")
    assert "ana paid 3." in snapshot.read_text()
    studio.press("Accept this outcome")
    studio.sees("1 accepted")
    assert "ana paid 5." in snapshot.read_text()
    assert cli("test").status == 0


def test_files_edited_outside_reload_and_a_broken_one_shows_its_line(open_studio, ferry):
    rules = ferry / "rules.yaml"
    sound = rules.read_text()
    rules.write_text(sound.replace("fare: 3", "fare: 3 +"))
    studio = open_studio("ferry")
    studio.sees("rules.yaml:2:")

    rules.write_text(sound.replace("fare: 3", "fare: 4"))
    studio.sees("ana paid 4.")
    assert studio.field("Fare").input_value() == "4"

    rules.write_text(sound.replace("-= fare", "-= fair"))
    studio.sees("Did you mean")
    studio.sees("ana paid 4.")

    rules.write_text(sound)
    studio.sees("ana paid 3.")
    studio.no_longer_sees("Did you mean")


def test_a_long_run_can_be_stopped_and_the_page_goes_on(open_studio, ferry, write):
    write("a.scenario.yaml", "packs: [ferry]\nsteps:\n  - for: i in 1..10000\n    do: [wait 1d]\n")
    studio = open_studio("ferry")
    studio.sees("Playing the scenario")
    studio.enter("Search", "nothing like it")
    studio.sees("Nothing matches that.")
    studio.press("Stop")
    studio.sees("Stopped.")
    studio.choose("Scenario", "A crossing costs the fare")
    studio.sees("ana paid 3.")


def test_it_serves_a_pack_with_no_farm_and_takes_the_mouse_and_the_keyboard(open_studio):
    studio = open_studio("--pack", "lighthouse")
    page = studio.page
    studio.sees("Day 1 on the rock")

    studio.enter("Boat depth", "13")
    studio.press("Find one where it does")
    studio.sees("The boat needs 13 feet")
    studio.press("Reset Boat depth")
    studio.choose("Scenario", "Two keepers bring every ship past the reef, with one refill in the night")
    studio.sees("Change anything")

    studio.tab("Curves")
    handle = page.locator(".handle").first.bounding_box()
    page.mouse.move(handle["x"] + 6, handle["y"] + 6)
    page.mouse.down()
    page.mouse.move(handle["x"] + 6, handle["y"] + 400)
    page.mouse.up()
    studio.sees("world.tide is 0")
    assert studio.field("Output at point 1 of Depth").input_value() == "0"
    assert studio.field("Input at point 1 of Depth").input_value() == "0%"
    studio.press("Reset Depth")
    studio.sees("Change anything")

    page.get_by_role("tab", name="Sharing").focus()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    studio.sees("lighthouse/noon.yaml:12")
    for key in ("Tab", "Space"):
        page.keyboard.press(key)
    studio.sees("The log of day 1 reads", page.locator(".verdict"))

    studio.tab("Play")
    studio.tab("60x")
    studio.press("Run")
    studio.sees("Eight bells", studio.group("ana"))
    studio.press("Hold")

    page.get_by_role("button", name="Packs:").click()
    for name in ("lighthouse", "cozy"):
        page.get_by_role("checkbox", name=name).click()
    studio.press("Use these packs")
    studio.sees("Packs: coop + cozy")
    studio.sees("no longer applies")


def test_a_packs_words_are_shown_as_text(open_studio, write):
    words = "<b class=planted>*a*</b> <img class=planted src=planted.png> </script> ${1}"
    message = words.replace(" ${1}", "")
    write(
        "odd/pack.yaml",
        f"""
        format: 1
        name: '{words}'
        about: '{words}'
        params:
          size: {{value: 1, about: '{words}'}}
          sign: {{value: '{message}', type: text}}
        curves:
          slope: {{points: [[0, 0], [1, 1]], about: '{words}'}}
        state:
          world:
            label: {{type: text, start: '{message}'}}
        events:
          said: {{message: '{message} {{size}}'}}
        commands:
          say:
            about: '{words}'
            requires: {{never: {{that: false, else: '{message}'}}}}
        rules:
          greet: {{when: joined, do: emit said()}}
        view: {{heading: '{message}', status: {{line: '{message}'}}}}
        """,
    )
    write("odd/one.scenario.yaml", f"name: '{words}'\nplayers: [ana]\nsteps: [ana.join(), wait 1s]")
    studio = open_studio("odd", "--set", "size=2")
    page = studio.page

    def shows_as_text(text, selector):
        studio.sees(text, page.locator(selector))
        assert not page.locator(".planted").count()

    shows_as_text(words, ".bar")
    shows_as_text(words, ".tune")
    shows_as_text(f"{message} 2", ".timelines")
    studio.enter("Plot another value", "world.label")
    shows_as_text("<b class", ".plots svg")
    page.locator(".plots svg").first.hover()
    shows_as_text(message, ".readout")
    page.get_by_role("button", name="Why world.label").first.click()
    shows_as_text("<b class=planted>", ".reasons")
    studio.press("Close")

    studio.tab("Sweep")
    studio.press("Run the sweep")
    shows_as_text(message, ".figures")
    studio.tab("Play")
    studio.choose("Command", "Say", studio.group("ana"))
    studio.press("Send", studio.group("ana"))
    shows_as_text(message, ".seat .fault")
    shows_as_text(message, ".status")
    studio.tab("Test")
    studio.press("Run the tests")
    shows_as_text(words, ".findings")


def test_the_first_screen_shows_a_lower_cap_and_an_events_line_explains_itself(open_studio):
    studio = open_studio()
    page = studio.page
    studio.sees("Change anything")
    studio.enter("Pass out cap", "300")
    studio.sees("10800", page.get_by_role("figure", name="ana.money"))
    studio.sees("8100", page.get_by_role("figure", name="ana.money"))
    assert page.get_by_role("figure").count() == 1

    page.get_by_role("button", name="bo passed out and lost 900g.").click()
    studio.sees("“bo passed out and lost 900g.” came about, under the base")
    studio.sees("bo.money is 9000", page.locator(".reasons"))
    studio.press("Close")
    page.get_by_role("dialog").wait_for(state="detached")

    page.get_by_role("button", name="bo passed out and lost 1000g.").first.focus()
    for key in ("ArrowRight", "Enter"):
        page.keyboard.press(key)
    studio.sees("pass_out_cap is 300, a param set by your tweak")


def test_a_step_that_was_saved_off_with_a_warning_is_switched_on_again(open_studio):
    studio = open_studio()
    studio.tab("Steps")
    studio.flip("Wake players runs")
    studio.sees("Switched off", studio.group("Wake players"))
    studio.tab("Play")
    studio.enter("Name of the scenario", "Nobody wakes")
    studio.sees("Save it under Keep first")

    studio.tab("Keep")
    studio.sees("Your tweak makes a rule fail in the scenario “Three late nights")
    studio.enter("Name of the variant", "sleepy")
    studio.sees("--pack sleepy")
    studio.sees("These packs make a rule fail")
    studio.sees("switches it off", studio.group("Wake players"))
    assert not studio.page.get_by_role("switch", name="Wake players runs").is_checked()
    studio.tab("Play")
    studio.sees("Save as a scenario")
    studio.no_longer_sees("Save it under Keep first")

    studio.flip("Wake players runs")
    studio.tab("Keep")
    studio.sees("rules.wake_players", studio.page.locator(".removed"))
    studio.press("Save")
    studio.sees("Nothing to save")
    studio.no_longer_sees("a rule fail")
    assert Path("sleepy/pack.yaml").read_text() == "format: 1\nname: sleepy\nextends: [coop]\n"


def test_a_switchs_complaint_goes_at_the_next_change(open_studio, make_pack):
    make_pack(
        "pond",
        """
        state: {player: {fish: whole, bait: whole}}
        rules:
          cast: {when: joined, do: player.bait += 1}
          reel: {when: joined, after: cast, do: player.fish += 1}
        view: {steps: [joined]}
        """,
    )
    make_pack("still", "remove: [rules.cast, rules.reel]", ["pond"])
    studio = open_studio("still")
    studio.tab("Steps")
    studio.flip("Reel runs")
    studio.group("Reel").get_by_role("alert").wait_for()
    studio.flip("Cast runs")
    studio.group("Reel").get_by_role("alert").wait_for(state="hidden")
