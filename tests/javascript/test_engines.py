"""One unchanged module plays as Python does in Node, in a browser, and in QuickJS, which games embed."""

import json
from pathlib import Path

import pytest

import daybreak

from ..backends.cases import Cases
from .random_play import played
from .test_plays import DESK, SHORT_SPANS
from .twins import ZONE, Script, under

IN_A_PAGE = """async ([sources, calls]) => {
  const urls = sources.map((source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  const [player, ...builds] = await Promise.all(urls.map((url) => import(url)));
  return player.play(builds, calls);
}"""


EDGE = """
    state:
      world:
        wholes:
          type: list of whole
          start: [1, 2, 7, 2147483649, 94906265, 94906266, 4503599627370497, 9007199254740991,
                  9007199254740992, 9007199254740993, 18014398509481985]
    formulas:
      signed: world.wholes + (-n for n in world.wholes)
      parts: (n / 2 for n in signed) + (1 / n for n in signed)
"""
SUMS = [
    "a + b",
    "a - b",
    "a * b",
    "a / b",
    "a mod b",
    "floor(a / b)",
    "ceil(a / b)",
    "round(a / b)",
    "max(a, b)",
]
SUMS += ["a < b", "a >= b", "a < -3000000000", "a + b == b + 1", "(a - b) in signed", '"{a * b}"']


def at_the_edge(make_rules):
    """Chance would seldom put both operands, and the result, right beside 2^53.

    QuickJS puts a `bigint` and a float in the wrong order if both are negative, so no build may ask it to.
    """
    texts = [f"(({one} for a in {some} + 0) for b in {some})" for one in SUMS for some in ("signed", "parts")]
    texts += ["n for n in signed sorted by n", "n for n in parts sorted by n"]
    formulas = {f"f{number}": text for number, text in enumerate(texts)}
    script = Script("The edge")
    twin = script.new(make_rules(EDGE, json.dumps({"formulas": formulas})))
    for name in formulas:
        assert len(twin.get(name, name)["value"]) >= 22
    return script


@pytest.fixture(scope="module")
def scripts(make_rules, coop):
    return [
        at_the_edge(make_rules),
        played("coop", coop, 101, 200),
        played("survival", daybreak.load("survival"), 102, 200),
        played("the desk", make_rules(DESK), 103, 400),
        played("a generated pack", make_rules(Cases(104).pack()), 104, 150, SHORT_SPANS),
    ]


def test_in_node(scripts, node, folder):
    for script in scripts:
        script.hold(under(node))


def test_in_quickjs(scripts, node, folder):
    for script in scripts:
        script.hold(under(node, "in_quickjs.js"))


def test_in_chromium(scripts, browser, folder):
    page = browser.new_page(timezone_id=ZONE)

    def engine(files, calls):
        files = [Path(__file__).with_name("player.js"), *files]
        return page.evaluate(IN_A_PAGE, [[file.read_text(encoding="utf-8") for file in files], calls])

    for script in scripts:
        script.hold(engine)
