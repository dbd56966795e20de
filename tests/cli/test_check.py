def test_a_sound_pack_is_counted(cli, ferry):
    outcome = cli("check", "ferry")
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.out == "No mistakes in ferry: 1 param, 0 rules, 3 commands.\n"


def test_with_no_pack_it_checks_the_one_that_you_are_in(cli, ferry, monkeypatch):
    monkeypatch.chdir(ferry / "scenarios")
    assert cli("check", "--json").json["packs"] == ["ferry"]


def test_outside_any_pack_it_checks_coop(cli):
    outcome = cli("check", "--json")
    assert (outcome.status, outcome.json["packs"], outcome.json["problems"]) == (0, ["coop"], [])


def test_a_pack_may_be_named_in_any_way_that_a_shell_completes_it(cli, ferry):
    for name in ("ferry/", "./ferry", "ferry/pack.yaml", ferry.resolve()):
        assert cli("check", name, "--json").json["packs"] == ["ferry"]


def test_names_and_the_pack_option_make_one_stack(cli, ferry, make_pack):
    make_pack("one")
    make_pack("two")
    assert cli("check", "--pack", "two", "ferry", "one", "--json").json["packs"] == ["ferry", "one", "two"]


def test_json_gives_each_mistake_with_its_place(cli, ferry, write):
    write("ferry/more.yaml", "formulas:\n  return_fare: far * 2\n  tip: 1 +")
    outcome = cli("check", "ferry", "--json")
    assert (outcome.status, outcome.err, outcome.json["ok"]) == (2, "", False)
    assert [(p["severity"], p["file"], p["line"], p["column"]) for p in outcome.json["problems"]] == [
        ("error", "ferry/more.yaml", 2, 16),
        ("error", "ferry/more.yaml", 3, 11),
    ]


def test_a_file_in_a_folder_beneath_is_not_loaded_and_gets_a_warning(cli, ferry, write):
    write("ferry/extra/more.yaml", "params: {tip: 1}")
    outcome = cli("check", "ferry", "--json")
    assert (outcome.status, outcome.json["params"]) == (0, 1)
    [warning] = outcome.json["problems"]
    assert warning["severity"] == "warning"
    assert "ferry/extra/more.yaml" in warning["message"]


def test_it_explains_that_the_calendar_cannot_be_flipped(cli, make_pack):
    make_pack("own_days", "change: {ownership: {calendar: {shared: false}}}", ["coop"])
    outcome = cli("check", "own_days")
    assert outcome.status == 2
    assert outcome.err.startswith("own_days/rules.yaml:1:41: error: The row `calendar` cannot be flipped")
