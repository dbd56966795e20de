"""`show --markdown`, read back through a Markdown parser as a team's wiki would."""

import pytest
from markdown_it import MarkdownIt

import daybreak

BRIDGE = """
    about: Crossing the river.
    params:
      toll: {value: 10, about: What a crossing costs.}
    tables:
      gates:
        each: gate
        about: The ways across.
        columns: {width: {default: 1, about: In carts.}}
        rows: {north: {width: 2, about: The old one.}, south: {}}
    curves:
      wear: {about: How worn the planks are., points: [[0, 0%], [toll, 100%]]}
    state:
      player: {coins: whole}
    ownership:
      purse: {of: [player.coins], shared: false, split: evenly, merge: sum}
    events: {dusk: {quiet: true}}
    rules:
      lock: {about: The gates are locked., when: dusk, do: checkpoint}
      charge: {about: Everyone pays., when: dusk, for: player in players, do: player.coins -= toll}
      spare: {about: Nothing much., when: dusk, do: checkpoint}
    commands:
      cross:
        about: Go over.
        args: {gate: {type: gate, about: Which way.}}
        requires: {can_pay: {that: player.coins >= toll, else: Too dear.}}
        do: player.coins -= toll
      beg: {do: player.coins += 1}
    view: {steps: [dusk]}
"""
DEAR = """
    change:
      params: {toll: 20}
      tables: {gates: {rows: {north: {width: 5}}}}
      ownership: {purse: {shared: true}}
    remove: [rules.spare]
"""


def blocks_of(note):
    """The words of each heading, paragraph and list item, and the cells of each row."""
    blocks, row = [], None
    for token in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(note):
        assert token.type not in ("html_block", "fence", "code_block", "blockquote_open", "hr")
        if token.type == "tr_open":
            blocks.append(row := [])
        elif token.type == "tr_close":
            row = None
        elif token.type == "inline":
            assert {child.type for child in token.children} <= {
                "text",
                "code_inline",
                "strong_open",
                "strong_close",
            }
            (blocks if row is None else row).append("".join(child.content for child in token.children))
    return blocks


@pytest.fixture
def note(cli, make_pack):
    make_pack("bridge", BRIDGE)
    make_pack("dear", DEAR, extends=["../bridge"])

    def written(*arguments):
        outcome = cli("show", "--markdown", *arguments)
        assert outcome.status == 0, outcome.text
        return blocks_of(outcome.out)

    return written


@pytest.mark.parametrize(
    "block",
    [
        "Crossing the river.",
        ["toll", "20", "What a crossing costs."],
        "The ways across.",
        ["north", "5", "The old one."],
        ["south", "1", ""],
        "width In carts.",
        "type whole",
        "when dusk",
        "cross(gate: gate) Go over.",
        "gate Which way.",
        "refused with Too dear.",
        "do player.coins += 1",
        ["toll = 20", "100%"],
        ["Purse", "Shared", "player.coins", ""],
    ],
)
def test_it_has_the_values_in_force(note, block):
    assert block in note("dear")


def test_it_says_what_the_variant_changed(note):
    blocks = note("dear")
    changes = blocks[blocks.index("What dear changes") + 2 : blocks.index("What is shared")]
    assert sorted(row[1:] for row in changes) == [
        ["10", "20"],
        ["2", "5"],
        ["Nothing much.", "Removed"],
        ["[0, 0%], [toll = 10, 100%]", "[0, 0%], [toll = 20, 100%]"],
        ["false", "true"],
    ]
    assert not any("changes" in block for block in note("bridge"))


def test_inherited_is_spelt_out_away_from_the_changes(note, make_pack):
    make_pack("twice", "change: {params: {toll: inherited * 2}}", extends=["bridge"])
    assert ["toll", "10 * 2 = 20", "What a crossing costs."] in note("twice")


def test_a_setting_counts_as_a_change(note):
    blocks = note("--pack", "bridge", "--set", "toll=7")
    assert blocks[blocks.index("What the given settings change") + 2] == ["params.toll", "10", "7"]


def test_the_steps_are_in_their_order(note):
    blocks = note("dear")
    assert blocks[blocks.index("Dusk") + 1 :][:2] == ["Lock. The gates are locked.", "Charge. Everyone pays."]


@pytest.mark.parametrize(
    "words",
    [
        "<script>x</script>",
        "a | b",
        "# *big* _day_",
        "[a](b) ![c](d)",
        "- 1. one",
        "> &amp; ~~no~~",
        "a \\| b \\",
    ],
)
def test_a_packs_words_stay_words(note, make_pack, words):
    make_pack(
        "odd", f"about: '{words}'\nparams:\n  sign: {{type: text, value: '{words}', about: '{words}'}}\n"
    )
    blocks = note("odd")
    assert words in blocks
    assert [(row[0], row[2]) for row in blocks if row[0] == "sign"] == [("sign", words)]


@pytest.mark.parametrize("pack", ["coop", "cozy", "lighthouse", "survival", "time-freeze"])
def test_a_shipped_pack_has_each_param_once(note, pack):
    rows = [row[0] for row in note(pack) if isinstance(row, list) and len(row) == 3]
    params = [*daybreak.load(pack).params]
    assert [rows.count(name) for name in params] == [1] * len(params)


@pytest.mark.parametrize("more", [["toll"], ["--json"], ["gates", "--csv", "gates.csv"]])
def test_it_takes_only_a_whole_stack(cli, note, more):
    outcome = cli("show", "--pack", "bridge", "--markdown", *more)
    assert outcome.status == 2
    assert "`--markdown` writes a whole stack." in outcome.text
