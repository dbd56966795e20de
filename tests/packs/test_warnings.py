"""What loads, but is seldom what its author meant."""

import pytest

import daybreak

BASE = """
params: {toll: 10, sizes: {type: list of number, value: [1]}, odds: {type: map of time to whole, value: {}}}
tables:
  goods: {each: good, columns: {price: {default: 1}}, rows: [rope, lamp]}
state:
  world: {n: whole}
events: {bell: {fields: {loud: whole, long: whole}}, horn: }
commands:
  pay:
    requires: {rich: {that: world.n > toll, else: Too poor.}}
    do: {take: world.n -= toll, ring: "emit bell(1, 2)"}
rules:
  one: {when: bell, do: world.n += 1}
  two: {when: bell, do: world.n *= 2}
  three: {when: horn, do: world.n = 0}
checks:
  affordable:
    for: good in goods
    let: {cost: good.price * toll}
    that: cost <= 100
    else: "{good} costs {cost}."
"""


@pytest.fixture
def stack(make_pack):
    """`stack(a, b)` loads add-ons called a and b, which each extend only the base."""
    make_pack("base", BASE)

    def stack(*texts):
        return daybreak.load(
            "base", *(make_pack(name, text, ["base"]) for name, text in zip("ab", texts, strict=False))
        )

    return stack


@pytest.fixture
def warnings(stack):
    return lambda *texts: [warning.message for warning in stack(*texts).warnings]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("formulas: {f: 'min(world.n * 0,1, 1000)'}", "0,1"),
        ("formulas: {f: 'max(2,5 * world.n)'}", "2,5"),
        ("formulas: {f: '[0,5, 1.5]'}", "0,5"),
        ("""events: {e: {message: '{min(1, 12,5%)}'}}""", "12,5"),
        ("rules: {r: {when: horn, do: 'emit bell(1,5)'}}", "1,5"),
        ("change: {params: {sizes: [0,5, 2]}}", "0,5"),
    ],
)
def test_a_comma_that_could_be_a_decimal_mark(warnings, text, written):
    assert warnings(text) == [f"`{written}` is read as two values, and not as a decimal."]


@pytest.mark.parametrize(
    "expression", ["[1,2,3]", "min(0.5,1)", "min(1,0.5)", "min(1, 2)", '["1,5"]', "[6:00,7:00]", "1,000"]
)
def test_a_comma_that_could_not(warnings, expression):
    assert warnings(f"formulas: {{f: '{expression}'}}") == []


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("formulas: {f: '{rope: 1, lamp: 2, rope: 3}'}", "rope"),
        ("formulas: {f: '{2: 1, 1 + 1: 2}'}", "1 + 1"),
        ("formulas: {f: '{world.n: 1, (world.n): 2}'}", "world.n"),
        ("change: {params: {odds: {value: {6 AM: 1, '06:00': 2}}}}", "06:00"),
    ],
)
def test_a_repeated_key(warnings, text, key):
    assert warnings(text) == [f"This map already has an entry for `{key}`, and only the last counts."]


ADDITIONS = {
    "tables.goods.rows.tea": "tables: {goods: {rows: {tea: {price: N}}}}",
    "tables.goods.columns.weight": "tables: {goods: {columns: {weight: {default: N}}}}",
    "commands.pay.requires.awake": "commands: {pay: {requires: {awake: {that: 0 < N, else: Asleep.}}}}",
    "commands.pay.do.tip": "commands: {pay: {do: {tip: world.n -= N}}}",
    "rules.one.let.step": "rules: {one: {let: {step: N}}}",
}


@pytest.mark.parametrize("path", ADDITIONS)
def test_two_add_ons_add_one_part(warnings, path):
    first, second = (f"change: {{{ADDITIONS[path].replace('N', n)}}}" for n in "12")
    assert warnings(first, second) == [
        f"`a` and `b` both add `{path}`. Where they differ `b` wins, being later."
    ]
    assert warnings(first, first) == []


@pytest.mark.parametrize(
    "edit", ["tables: {goods: {rows: {tea: {price: N}}}}", "rules: {one: {if: world.n > N}}"]
)
def test_two_files_of_one_pack_do(make_pack, write, stack, edit):
    write("a/another.yaml", f"change: {{{edit.replace('N', '1')}}}")
    [warning] = stack(f"change: {{{edit.replace('N', '2')}}}").warnings
    assert "another.yaml` and `a" in warning.message and "rules.yaml` wins" in warning.message


def test_one_add_on_undoes_another(warnings):
    removal, change = "remove: [commands.pay.do.take]", "change: {commands: {pay: {do: {take: world.n = 0}}}}"
    assert warnings(removal, change) == [
        "`a` removes `commands.pay.do.take`, and `b` brings it back, being later."
    ]
    assert warnings(change, removal) == [
        "`a` changes `commands.pay.do.take`, and `b` removes it, being later."
    ]
    assert warnings(change, "replace: {commands.pay: {}}") == [
        "`a` and `b` both set `commands.pay`. `b` wins, being later."
    ]


@pytest.mark.parametrize("second", ["rules.one", "rules.one.do"])
def test_two_add_ons_that_agree_on_a_removal_load(warnings, second):
    assert warnings("remove: [rules.one]", f"remove: [{second}]") == []


@pytest.mark.parametrize(
    ("removed", "other"),
    [
        ("commands.pay.requires.rich", "change: {commands: {pay: {requires: {rich: {else: No.}}}}}"),
        ("rules.one.do", ""),
        ("events.bell.fields.long", ""),
    ],
)
def test_an_error_that_follows_from_a_removal_names_it(stack, removed, other):
    with pytest.raises(daybreak.PackError) as caught:
        stack(f"remove: [{removed}]", other)
    [error] = (problem for problem in caught.value.problems if problem.severity == "error")
    assert f"`{removed}` was removed at a/rules.yaml:1:10." in error.notes


@pytest.mark.parametrize(
    ("path", "again", "moves"),
    [
        ("rules.one", "rules: {one: {when: bell, do: checkpoint}}", True),
        ("rules.one", "rules: {one: {before: two, do: checkpoint}}", False),
        ("rules.two", "rules: {two: {when: bell, do: checkpoint}}", False),
        ("tables.goods.rows.rope", "change: {tables: {goods: {rows: [rope]}}}", True),
        ("tables.goods.rows.lamp", "change: {tables: {goods: {rows: [lamp]}}}", False),
        ("commands.pay.do.take", "change: {commands: {pay: {do: {take: checkpoint}}}}", True),
        ("params.toll", "params: {toll: 1}", False),
    ],
)
def test_removing_and_writing_again_warns_when_it_moves_something(warnings, path, again, moves):
    expected = [f"`{path}` is removed and written again, which moves it to the end."] * moves
    assert warnings(f"remove: [{path}]\n{again}") == expected


@pytest.mark.parametrize("edit", ["params: {toll: 101}", "tables: {goods: {rows: {rope: {price: 11}}}}"])
def test_a_check_warns_at_the_value_that_broke_it(stack, edit):
    warning = stack(f"change: {{{edit}}}").warnings[0]
    assert warning.message in ("rope costs 101.", "rope costs 110.")
    assert warning.place.source.pack == "a"


def test_checks_have_names_of_their_own_and_can_be_removed(warnings):
    assert warnings("params: {affordable: 1}\nchecks: {toll: {that: affordable > 1, else: Too low.}}") == [
        "Too low."
    ]
    assert warnings("remove: [checks.affordable]\nchange: {params: {toll: 101}}") == []


def test_a_check_never_stops_a_later_pack_from_loading(warnings):
    assert warnings("remove: [tables.goods.columns.price]") == []
    [skipped] = warnings("replace: {tables.goods.columns.price: {default: cheap}}")
    assert skipped.startswith("checks.affordable is skipped.")


def test_a_check_reads_nothing_that_changes_in_play(stack):
    with pytest.raises(daybreak.PackError, match="write an invariant"):
        stack("checks: {c: {that: world.n > 0, else: No.}}")


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ("params: {days_per_season: 26}", "these festivals never come: moonlight_jellies, spirits_eve."),
        (
            "tables: {festivals: {rows: {flower_dance: {day: 13}}}}",
            "flower_dance never comes, since egg_festival is on spring 13 too.",
        ),
    ],
)
def test_the_farm_checks_its_festivals(make_pack, edit, words):
    [warning] = daybreak.load(make_pack("odd", f"change: {{{edit}}}", ["coop"])).warnings
    assert warning.message.endswith(words)


def test_any_number_of_warnings_loads(stack):
    found = stack("formulas:\n" + "".join(f"  f{n}: min(0,5)\n" for n in range(150))).warnings
    assert (len(found), found[-1].message) == (101, "There are more warnings from here on.")


def test_a_file_that_an_editor_renamed_is_mentioned(stack, write):
    write("a/fees.yaml.txt", "params: {fee: 1}")
    write("a/notes.txt", "Anything.")
    [warning] = stack("").warnings
    assert "fees.yaml.txt is not loaded" in warning.message and "`fees.yaml`" in warning.notes[0]


def test_strict_fails_on_any_warning(cli, stack):
    stack("formulas: {f: 'min(0,5)'}")
    assert [
        cli("check", *words).status for words in (["a"], ["a", "--strict"], ["lighthouse", "--strict"])
    ] == [0, 2, 0]
    result = cli("check", "a", "--strict", "--json")
    assert (result.status, result.json["ok"], result.json["problems"][0]["severity"]) == (2, False, "warning")


def test_null_in_a_params_file_is_called_what_it_is(cli, write):
    result = cli("check", "coop", "--params", write("tuning.json", '{"pass_out_cap": null}'))
    assert result.status == 2 and "`null` stands for no value, and this needs a whole number." in result.err
    assert "list" not in result.err


def test_a_pack_over_both_sides_settles_a_dispute(stack, make_pack):
    assert len(stack("change: {params: {toll: 1}}", "change: {params: {toll: 2}}").warnings) == 1
    assert daybreak.load(make_pack("mine", "change: {params: {toll: 3}}", ["a", "b"])).warnings == []
    assert len(daybreak.load(make_pack("other", "change: {params: {sizes: [3]}}", ["a", "b"])).warnings) == 1


@pytest.mark.parametrize(
    ("removed", "edit", "words"),
    [
        ("do.take", "do: {take: checkpoint}", "moves it to the end"),
        (
            "requires.rich",
            "requires: {rich: {that: inherited or true, else: No.}}",
            "`inherited` has nothing",
        ),
    ],
)
def test_bringing_back_what_a_pack_beneath_removed(stack, make_pack, removed, edit, words):
    stack(f"remove: [commands.pay.{removed}]")
    [warning] = daybreak.load(make_pack("mine", f"change: {{commands: {{pay: {{{edit}}}}}}}", ["a"])).warnings
    assert words in warning.message


def test_a_replacement_removes_the_lines_that_it_leaves_out(stack, warnings):
    replacement = "replace: {commands.pay: {do: {other: checkpoint}}}"
    [warning] = warnings(replacement, "change: {commands: {pay: {do: {take: checkpoint}}}}")
    assert warning == "`a` removes `commands.pay.do.take`, and `b` brings it back, being later."
    with pytest.raises(daybreak.PackError, match=r"It was removed at a.rules.yaml:1:11"):
        stack(replacement, "replace: {commands.pay.do.take: checkpoint}")


def test_a_range_with_three_dots(warnings):
    assert warnings("formulas: {f: 2 in 1...3}") == ["The third dot is read as a decimal point."]


def test_a_decimal_comma_in_a_yaml_mapping_is_named_beside_the_mistake_that_follows(stack):
    with pytest.raises(daybreak.PackError, match="`99,5` is read as two values"):
        stack("change: {params: {odds: {value: {6 AM: 99,5}}}}")


def test_a_param_that_only_a_check_reads_is_read(cli, make_pack):
    make_pack("mine", "params: {gap: 2}\nchecks: {wide: {that: gap > 1, else: Too narrow.}}")
    assert cli("check", "mine", "--strict").status == 0
