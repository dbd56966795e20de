"""What a word means, in the pack where it is written and however it is encoded."""

from unicodedata import normalize

import pytest

import daybreak

BASE = """
params: {usual: {type: tool, value: saw}, greeting: hello, limit: 3}
tables:
  tools: {each: tool, columns: {spare: {type: tool, default: usual}}, rows: [saw, axe]}
state:
  world: {held: tool or none, note: text}
events:
  asked: {message: "{limit}"}
rules:
  answer:
    when: asked
    do: >-
      world.note = "{world.held == none} {saw == usual} {min(4, limit)}
      {axe} {axe.name} {axe.spare} {greeting}"
"""


@pytest.mark.parametrize(
    "variant",
    [
        "change: {tables: {tools: {rows: [none]}}}",
        "change: {tables: {tools: {rows: [usual]}}}",
        "change: {tables: {tools: {columns: {name: {default: Fancy}}}}}",
        "change: {events: {asked: {fields: {limit: {is: 1}}}}}",
        "tables: {weapons: {each: weapon, rows: [axe]}}",
        "params: {axe: 5, hello: 2, None: 1}",
        "formulas: {min: {args: {a: whole, b: whole}, is: a + b}}",
        "remove: [params.limit]\nformulas: {limit: 3}",
    ],
)
def test_a_later_name_changes_no_word_of_the_packs_under_it(make_world, variant):
    world = make_world(BASE, variant)
    assert world.apply("emit asked()")[0].message == "3"
    assert world.get("world.note") == "true true 3 axe axe saw hello"


def test_in_its_own_pack_a_row_comes_before_the_keyword_with_a_warning(make_rules):
    rules = make_rules(BASE, "change: {tables: {tools: {rows: [none]}}}\nformulas: {f: next(axe) == none}")
    assert daybreak.World(rules).get("f") is True
    assert [warning.message[:20] for warning in rules.warnings] == ["`none` is a keyword "]


@pytest.mark.parametrize(("first", "second"), [("NFC", "NFD"), ("NFD", "NFC"), ("NFD", "NFD")])
def test_a_name_has_the_encoding_of_its_definition_wherever_it_is_used(make_pack, write, cli, first, second):
    make_pack("base", normalize(first, "params: {pénalité: 20}\nstate: {world: {été: whole}}"))
    variant = "change: {params: {pénalité: 5}}\nrules: {r: {when: started, do: world.été = pénalité}}"
    world = daybreak.World(daybreak.load(make_pack("top", normalize(second, variant), ["base"])))
    assert world.state()["world"] == {normalize(first, "été"): 5}
    assert world.get(normalize(second, "world.été")) == 5
    scenario = write("top/a.scenario.yaml", normalize(second, "steps: [expect world.été == 7]"))
    assert cli("run", scenario, "--set", normalize(second, "pénalité=7")).status == 0


def test_two_definitions_that_look_alike_stay_two_with_a_warning(make_rules):
    one, other = (normalize(form, "été") for form in ("NFC", "NFD"))
    rules = make_rules(f"params: {{{one}: 1, {other}: 2}}")
    assert daybreak.World(rules).get(f"[{one}, {other}]") == [1, 2]
    assert "encoded in another way" in rules.warnings[0].message


def test_a_joiner_can_stand_inside_any_name(make_world):
    name = "می\u200cشود"
    world = make_world(
        f"state: {{world: {{{name}: whole}}, {name}: {{}}}}\n"
        f"ownership: {{{name}: {{of: [{name}], shared: true}}}}\n"
        f"rules:\n  {name}: {{whenever: count(players) > 0, do: world.{name} += 2}}",
        players=[name],
    )
    assert world.get(f"world.{name}") == 2
    with pytest.raises(daybreak.PackError, match="zero width non-joiner"):
        world.get("world\u200c")
