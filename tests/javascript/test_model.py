"""What Python has built in, and the JavaScript runtime had to bring: each against the original."""

import hashlib
import json
import math
import operator
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random

import pytest

from daybreak.model import literals, operations, problems

EDGES = [0, 1, 2, 7, 94_906_267, 2**52 + 1, 2**53 - 1, 2**53, 2**53 + 1, 10**30 + 1]
WHOLES = sorted({sign * edge for edge in EDGES for sign in (1, -1)})
EXACTS = [*WHOLES, *(Fraction(a, b) for a in (-5, 1, 3, 2**53 + 2) for b in (2, 3, 10**9, 2**60))]
TEXTS = ["", "a", "ab", "é", "\ufb01", "𝄞", "𝄞a", "𝄟", "it's", '"\\', "\0\n\x7f\xa0\u200b", "\ud800"]


def told(value):
    if isinstance(value, Fraction) and value.denominator != 1:
        return f"{told(value.numerator)}/{told(value.denominator)}"
    is_whole = isinstance(value, int | Fraction)
    return (f"{value}n" if abs(value) >= 2**53 else int(value)) if is_whole else value


@pytest.fixture
def agree(node):
    def check(name, original, cases):
        def answer(case):
            try:
                return told(original(*case))
            except ZeroDivisionError:
                return "This divides by zero."
            except (operations.Failure, problems.Mistake) as error:
                return str(error)

        cases = list(cases)
        asked = [
            [name, *({"exact": str(v)} if isinstance(v, int | Fraction) else v for v in c)] for c in cases
        ]
        found = json.loads(node(Path(__file__).with_name("model.js"), input=json.dumps(asked)))
        assert [(c, f) for c, f in zip(cases, found, strict=True) if f != answer(c)] == []

    return check


def test_arithmetic(agree):
    for name, original in {
        "add": operator.add,
        "subtract": operator.sub,
        "multiply": operator.mul,
        "divide": operator.floordiv,
        "modulo": operator.mod,
        "fraction": Fraction,
        "compare": lambda a, b: (a > b) - (a < b),
    }.items():
        agree(name, original, product(EXACTS, EXACTS))
    for name, original in {
        "round": round,
        "ceil": math.ceil,
        "negate": operator.neg,
        "absolute": abs,
    }.items():
        agree(name, original, zip(EXACTS))
    agree("power", operations.power, product(EXACTS, [0, 1, 2, -3, 111, 3323, 10**23, -(10**23) - 1]))


def test_floats(agree):
    dice = Random(1)
    near = [
        Fraction(dice.getrandbits(dice.randrange(1, 300)), 2 * dice.getrandbits(200) + 1) for _ in range(999)
    ]
    halves = [Fraction(2**53 + odd, 2**60) + bit for odd in (1, 3) for bit in (0, Fraction(1, 10**90))]
    tiny = [Fraction(1, 10**300), Fraction(-1, 10**999)]
    fractions = [value for value in near + halves + tiny if value.denominator > 1 and value < 2**53]
    agree("toFloat", lambda value: float(value) or "-0", zip(fractions))
    agree("floatText", repr, zip([0.1, -2.5, 1e-4, 1.5e-5, 1e-10, 1e16, 9007199254740994.0, 1.2e100]))


def test_what_is_shown(agree):
    agree("showNumber", literals.show_number, zip(EXACTS))
    agree("showDuration", literals.show_duration, zip([*EXACTS, 90_061_001, -3_600_000]))
    agree("showTime", literals.show_time, zip([*EXACTS, 720, 1439]))
    faces = [
        "6:00",
        " 6 pm ",
        "12:30 A.M.",
        "6",
        "47:59",
        "48:00",
        "0 am",
        "\uff16:\uff13\uff10",
        "\u0666pm",
        "6:5",
    ]
    agree("readClockFace", literals.read_clock_face, zip(faces))
    days = [*range(-800, 800, 7), 11_016, 11_017, 47_540, 47_541, 146_096, -719_469, 10**20]
    agree("datePart", operations.date_part, product(days, range(3)))


def test_text(agree):
    agree("lengthOf", len, zip(TEXTS))
    agree("inOrder", operations.in_order, [[[[text, text] for text in reversed(TEXTS)]]])
    agree("asJson", json.dumps, zip(TEXTS))
    agree("excerpt", lambda data: f"{data!r:.60}", zip([*TEXTS, "𝄞" * 70, None, [1.5, True, {"a": []}]]))


def test_the_nearest_name(agree):
    dice = Random(2)

    def word():
        return "".join(dice.choices("abcÉe_𐐀", k=dice.randrange(1, 9)))

    cases = [
        (word(), [word() for _ in range(dice.choice([0, 5, 30]))], dice.choice([0.0, 0.6]))
        for _ in range(300)
    ]
    agree("nearest", problems.nearest, [*cases, (word(), [word() for _ in range(900)], 0.0)])


def test_the_hash_of_chance(agree):
    def original(data, size):
        return f"{int.from_bytes(hashlib.shake_256(bytes(data)).digest(size), 'big')}n"

    messages = [list(Random(length).randbytes(length)) for length in (0, 1, 135, 136, 137, 300)]
    agree("shake256", original, product(messages, [16, 136, 137, 450]))
    agree("utf8", lambda text: list(text.encode()), zip([*TEXTS[:-1], "%41 ~"]))
