"""What YAML would misread is kept as text, and read by its declared type."""

from contextlib import suppress

import pytest
import yaml

import daybreak


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("6:00", "6:00 AM"),
        ("0600", 600),
        ("1,000", 1000),
        ("10%", 0.1),
        ("16m48s", 1_008_000),
        ("no", False),
        ("on", True),
        ("5  # a comment", 5),
        ("{type: text, value: no}", "no"),
        ("{type: text, value: 1.10}", "1.10"),
        ("{type: text, value: 2024-01-01}", "2024-01-01"),
        ("{type: text, value: null}", "null"),
        ("{type: whole or none, value: none}", None),
        ("{type: map of text to time, value: {lunch: 12:30}}", {"lunch": "12:30 PM"}),
    ],
)
def test_a_value_is_read_as_the_designer_meant_it(make_world, written, expected):
    assert repr(make_world(f"params:\n  it: {written}").get("it")) == repr(expected)


def test_a_long_decimal_never_passes_through_a_float(make_world):
    world = make_world("params: {fine: 0.10000000000000000001}")
    assert world.get("fine > 0.1") is True


def test_rows_may_have_the_names_of_yamls_booleans(make_world):
    world = make_world("""
        tables: {modes: {each: mode, rows: [on, off, no]}}
        state: {world: {mode: {type: mode, start: off}}}
    """)
    assert world.get("[world.mode, next(world.mode)]") == ["off", "no"]


def test_an_alias_repeats_its_anchor(make_world):
    assert make_world("params: {a: &same {value: 3, min: 1}, b: *same}").get("a + b") == 6


@pytest.mark.parametrize("content", [b"\xef\xbb\xbfparams:\r\n  a: 3\r\n", b"---\nparams: {a: 3}\n...\n"])
def test_what_editors_add_to_a_file_does_no_harm(make_pack, content):
    pack = make_pack("edited")
    (pack / "rules.yaml").write_bytes(content)
    (pack / "empty.yaml").write_bytes(b"")
    (pack / "notes.yaml").write_bytes(b"# Nothing yet\nrules:\n")
    assert daybreak.World(daybreak.load(pack)).get("a") == 3


def test_a_param_that_is_the_word_world_is_text_or_a_mistake(make_world):
    with suppress(daybreak.PackError):
        assert make_world("params: {scope: world}").get("scope") == "world"


@pytest.mark.parametrize(
    "row",
    [
        "{<<: *a}",
        "{<<: *a, x: 9}",
        "{x: 9, <<: *a}",
        "{<<: [*a, *b]}",
        "{<<: [*b, *a], z: 9}",
        "{<<: {<<: *b, x: 9}}",
    ],
)
def test_a_merge_key_works_as_in_pyyaml(make_world, row):
    text = f"""
        params:
          maps:
            type: map of text to map of text to whole
            value: {{a: &a {{x: 1, y: 2}}, b: &b {{y: 3, z: 4}}, c: {row}}}
    """
    expected = yaml.safe_load(text)["params"]["maps"]["value"]["c"]
    assert list(make_world(text).get('maps["c"]').items()) == list(expected.items())


def test_pyyaml_without_its_c_part_is_named(make_pack, monkeypatch):
    monkeypatch.setattr(yaml, "__with_libyaml__", False)
    monkeypatch.delattr(yaml, "CBaseLoader")
    with pytest.raises(daybreak.PackError, match="needs PyYAML with its C part"):
        daybreak.load(make_pack("unread", "params: {never_read_before: 1}"))


@pytest.mark.parametrize(
    "secret",
    [b"hunter2: x", b"hunter2", b"a: [hunter2", b"hunter2\xff", b"params: {a: hunter2 +}\nextends: hunter2"],
)
@pytest.mark.parametrize("link", ["pack.yaml", "more.yaml", "a.scenario.yaml"])
def test_no_message_quotes_a_file_that_a_link_brings_in(make_pack, write, cli, folder, secret, link):
    make_pack("stranger")
    write("stranger/a.scenario.yaml", "steps: [wait 1s]")
    (folder / "secret").write_bytes(secret)
    (folder / "stranger" / link).unlink(missing_ok=True)
    (folder / "stranger" / link).symlink_to(folder / "secret")
    for words in (["test", "stranger"], ["test", "stranger", "--json"], ["run", "stranger/a.scenario.yaml"]):
        result = cli(*words)
        assert (result.status, "hunter2" in result.text, "a link" in result.text) == (2, False, True)


def test_a_linked_file_loads_and_one_inside_the_pack_is_quoted(make_pack, write, folder):
    (make_pack("mine") / "fees.yaml").symlink_to(write(folder / "common.yaml", "params: {fee: 4}"))
    (folder / "linked").symlink_to("mine")
    assert daybreak.World(daybreak.load("linked")).get("fee") == 4
    (folder / "mine/more.yaml").symlink_to(write(folder / "mine/.parts/more.yaml", "parms: {}"))
    with pytest.raises(daybreak.PackError, match="`parms`"):
        daybreak.load("linked")
