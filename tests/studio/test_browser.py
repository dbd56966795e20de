"""A designer's tasks, from end to end, in Chromium."""

from base64 import b64decode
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
    studio = open_studio("coop")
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
    studio.press("Reset Pass out share")
    studio.no_longer_sees("must be at most")
    studio.holds("Pass out share", "10%")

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
    studio.sees("Saved in gentle")
    assert Path("gentle/pack.yaml").read_text() == (
        "format: 1\nname: gentle\nextends: [coop]\nchange:\n"
        "  params:\n    pass_out_cap: 300\n  ownership:\n    recipes: {shared: true}\n"
    )
    outcome = cli("run", "late.scenario.yaml", "--pack", "gentle", "--json").json
    assert outcome["state"]["players"]["ana"]["money"] == 19700
    assert outcome["state"]["shared"]["recipes"]


def test_two_players_play_through_a_night_and_it_is_saved_as_a_scenario(open_studio, cli):
    studio = open_studio("coop")
    studio.tab("Play")
    studio.send("ana", "Sleep")
    studio.sees("Waiting for bo to go to bed.")

    studio.send("bo", "Move", place="town")
    studio.shows("place", "bo", "town")
    studio.sees("bo.place: home → town")
    studio.send("bo", "Sleep")
    studio.group("Send a command").get_by_role("alert").wait_for()

    studio.send("bo", "Pause")
    studio.sees("The clock is stopped: paused.")
    studio.send("bo", "Resume")
    studio.no_longer_sees("The clock is stopped")

    studio.press("Next day")
    studio.sees("Real time passed: 14m")
    studio.sees("bo woke with 135 energy and 50 health. to bo")
    log = studio.page.get_by_role("log").inner_text()
    told = [log.index(words) for words in ("Monday", "bo.move(town)", "bo passed out", "Tuesday", "bo woke")]
    assert told == sorted(told)

    studio.enter("Name of the scenario", "Bo stays out late")
    studio.sees("with its snapshot")
    assert "bo.move(town)" in Path("scenarios/bo-stays-out-late.scenario.yaml").read_text()
    assert "bo passed out and lost 50g." in Path("scenarios/__snapshots__/bo-stays-out-late.txt").read_text()
    assert cli("test").status == 0

    studio.enter("Pass out share", "20%")
    studio.sees("bo passed out and lost 100g.")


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
    studio.holds("Fare", "4")

    rules.write_text(sound.replace("-= fare", "-= fair"))
    studio.sees("Did you mean")
    studio.sees("Out of date")

    rules.write_text(sound)
    studio.sees("ana paid 3.")
    studio.no_longer_sees("Did you mean")
    studio.no_longer_sees("Out of date")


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
    for key in ("Tab", "Tab", "Tab", "Space"):
        page.keyboard.press(key)
    studio.sees("The log of day 1 reads", page.locator(".verdict"))

    studio.tab("Play")
    studio.tab("60x")
    studio.press("Run")
    studio.sees("Eight bells", page.get_by_role("log"))
    studio.press("Hold")

    studio.stack("lighthouse", "cozy")
    studio.sees("Packs: coop + cozy")
    studio.sees("Real time passed: 0s")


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
    shows_as_text(words, ".controls")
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
    studio.input("Command").click()
    shows_as_text(message, ".options")
    studio.send("ana", "Say")
    shows_as_text(message, ".orders .fault")
    shows_as_text(message, ".things")
    shows_as_text(message, ".log")
    shows_as_text(message, ".status")
    studio.tab("Test")
    studio.press("Run the tests")
    shows_as_text(words, ".findings")
    studio.tab("Rules")
    shows_as_text(words, ".controls-list")
    studio.press("Open Say")
    shows_as_text("<b class=planted>", ".editor")


def test_the_first_screen_shows_a_lower_cap_and_an_events_line_explains_itself(open_studio):
    studio = open_studio()
    page = studio.page
    studio.sees("This is a workbench for")
    studio.press("Lower the fee for passing out")
    studio.holds("Pass out cap", "300")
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
    studio = open_studio("coop")
    studio.tab("Steps")
    studio.flip("Wake players runs")
    studio.sees("Switched off", studio.group("Wake players"))
    studio.tab("Play")
    studio.enter("Name of the scenario", "Nobody wakes")
    studio.sees("Save it under Keep first")

    studio.tab("Keep")
    studio.sees("fails under your tweak")
    studio.enter("Name of the variant", "sleepy")
    studio.sees("Saved in sleepy")
    studio.sees("fails under these packs")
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
    studio.no_longer_sees("fails under")
    assert Path("sleepy/pack.yaml").read_text() == "format: 1\nname: sleepy\nextends: [coop]\n"


def test_a_switchs_complaint_goes_once_another_change_allows_it(open_studio, make_pack):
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


def test_a_table_takes_typing_a_paste_and_a_new_row_and_shows_a_mistake_in_its_cell(open_studio, write, cli):
    steps = "[ana.join(), 'ana.give(melon, 1)', 'ana.ship(melon, 1)', ana.sleep()]"
    write("melon.scenario.yaml", f"packs: [coop]\nplayers: [ana]\nsteps: {steps}")
    studio = open_studio("coop")
    studio.tab("Tables")
    studio.press("Open Items")
    cell = studio.page.locator("td", has=studio.page.get_by_label("sell of melon"))
    studio.type("sell of melon", "9.5", pause=100)
    studio.sees("takes a whole number", cell)
    studio.type("sell of melon", "999", pause=100)
    studio.sees("999", studio.page.locator(".verdict"))
    assert not cell.get_by_role("alert").count()

    studio.paste("sell of parsnip", "36\t26\r\n41\t27\r\n")
    studio.holds("energy of green_bean", "27")
    studio.page.keyboard.press("ControlOrMeta+z")
    studio.holds("energy of green_bean", "25")
    studio.paste("Name of parsnip", "name\tsell\r\nkale\t1,100\r\n")
    studio.holds("sell of kale", "1,100")
    studio.enter("Name of the new row", "gold twig")
    studio.type("energy of gold_twig", "2")

    studio.tab("Keep")
    studio.sees("gold_twig: {energy: 2}")
    studio.enter("Name of the variant", "dear")
    studio.sees("Saved in dear")
    assert (
        Path("dear/pack.yaml")
        .read_text()
        .endswith("        melon: {sell: 999}\n        kale: {sell: 1100}\n        gold_twig: {energy: 2}\n")
    )


def test_a_formula_is_edited_with_colour_and_mistakes_and_kept_as_one_line(open_studio):
    studio = open_studio("coop")
    page, keys = studio.page, studio.page.keyboard
    studio.enter("Search", "fee cap")
    studio.press("Open Fee cap")
    studio.sees("pass_out_cap", page.locator(".token-parameter"))
    for key in ("ControlOrMeta+End", "ArrowLeft"):
        keys.press(key)
    keys.type(" - player.energi", delay=50)
    studio.sees("Did you mean energy?")
    assert page.locator(".token-error").all_inner_texts() == ["energi"]
    keys.press("Backspace")
    keys.press("Control+Space")
    page.get_by_role("option", name="energy", exact=True).click()
    page.locator(".token-parameter").hover()
    studio.sees("The most that passing out can cost.", page.locator(".hover"))
    studio.sees("bo passed out and lost 730g.", page.locator(".verdict"))
    studio.no_longer_sees("Did you mean")

    studio.tab("Keep")
    studio.enter("Name of the variant", "tired")
    studio.sees("Saved in tired")
    assert (
        Path("tired/pack.yaml")
        .read_text()
        .endswith("  formulas:\n    fee_cap: pass_out_cap - player.energy\n")
    )


def test_a_new_game_gets_a_command_is_played_and_is_built(open_studio, cli):
    studio = open_studio()
    page = studio.page
    studio.press("New game")
    page.get_by_role("checkbox", name="wallets").click()
    studio.enter("Name of the game", "market")
    studio.sees("Packs: day-cycle + wallets + market")
    page.get_by_role("dialog").wait_for(state="detached")
    studio.tab("Rules")
    page.get_by_label("What to add").click()
    page.get_by_role("option", name="Command").click()
    studio.enter("Name of the new one", "busk")
    studio.sees("This is in force.")
    page.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("do: pay(player, 7)", delay=20)
    studio.tab("Keep")
    studio.sees("do: pay(player, 7)", page.locator(".preview"))
    studio.tab("Play")
    studio.send("ana", "Busk")
    studio.shows("money", "ana", "507")

    studio.tab("Keep")
    studio.press("Save")
    studio.sees("Saved in market")
    studio.tab("Build")
    studio.press("Build")
    studio.sees("Built rules.js and rules.d.ts.")
    cli("build", "market", "--out", "same.js")
    assert Path("rules.js").read_text() == Path("same.js").read_text()
    studio.page.keyboard.press("ControlOrMeta+z")
    studio.enter("Name of the module", "../out.js")
    studio.sees("only inside the folder")


def test_bots_are_recast_and_swept_over_seeds_and_tunes_answer_becomes_the_tweak(open_studio, write):
    write("camp.scenario.yaml", "packs: [survival-bots]\nplayers: [ana]\nsteps: [ana.join(), wait 10m]")
    studio = open_studio("survival-bots")
    page = studio.page
    page.get_by_label("Bot for ana").click()
    page.get_by_role("option", name="careful").click()
    page.locator(".timelines .cell.bot").first.wait_for()

    studio.tab("Sweep")
    studio.choose("Vary", "bots.ana")
    studio.type("Seeds", "4")
    studio.enter("Measure", "ana.hunger at each 1m")
    picture = page.get_by_role("img", name="by bots.ana").get_attribute("src")
    assert b"shaded" in b64decode(picture.partition(",")[2])

    studio.tab("Tune")
    studio.choose("Vary", "Walking hunger")
    for name, text in (("Range", "0..3"), ("Measure", "ana.hunger"), ("Seeds", "1"), ("Aim", "85")):
        studio.type(name, text)
    studio.press("Find the values")
    studio.sees("Walking hunger: 1.5")
    studio.press("Make this my tweak")
    studio.holds("Walking hunger", "1.5")
    assert not page.get_by_text("Out of date").filter(visible=True).count()
