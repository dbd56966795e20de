"""However a pack or a scenario is mangled, the outcome is a timeline or one of Daybreak's own errors."""

import re
from pathlib import Path

from hypothesis import strategies as st

import daybreak
from daybreak.lab.runner import play
from daybreak.lab.scenario import load_scenario

BASE = Path(__file__).with_name("everything.yaml").read_text()
FILES = {
    "base/pack.yaml": "format: 1\nname: base\n",
    "base/rules.yaml": BASE,
    "variant/pack.yaml": """\
format: 1
extends: [base]
change:
  params: {fare: inherited + 1}
  tables: {colours: {rows: {green: {worth: 3}}, columns: {dark: {default: false}}}}
  commands: {sail: {requires: {open: {that: inherited, else: Shut.}}, do: {tell: [inherited, world.n += 1]}}}
  rules: {pass_time: {do: [inherited, world.x *= 2]}, promote: {whenever: inherited and p.online}}
  events: {sailed: {message: "{inherited} Ahoy!"}, joined: {quiet: true}}
  ownership: {fleet: {shared: true}}
  meters: {tide: {rate: inherited * 2, stops_if: {late: real.hour == 3}}}
  procedures: {charge: {do: [inherited, world.tide += amount]}}
remove: [rules.refit, view.status.waiting]
""",
    "variant/s.scenario.yaml": """\
name: A trip
seed: 3
starts_at: 2026-03-29 01:59:55
time_zone: Europe/Paris
params: {share: 50%}
players: [ana, bo]
steps:
  - ana.join()
  - for: i in 1..2
    do: [ana.sail(), wait 3s]
  - let before = ana.coins
  - refuse bo.sail()
  - {while: world.n < 6, at_most: 5, do: [world.n += 1, wait 1ms..5ms]}
  - {if: world.open, do: [ana.vigour = 9], else: [ana.vigour += 1]}
  - local_time: 2026-10-25 02:30
  - wait until world.tide < 9 or real.minute > 30
  - world.stock[blue] = 2
  - wait until world.n > 0
  - expect count(log.sailed) == 2 and ana.coins == before
""",
}
TOKEN = re.compile(r"\w+|\s+|.")
VALUE = re.compile(r"\{[^{}]*\}|\[[^][]*\]|[^\s:,{}[\]-][^:,{}[\]\n]*")
PIECES = sorted({piece for text in FILES.values() for piece in TOKEN.findall(text) + VALUE.findall(text)})
PIECES += [
    "",
    "~",
    "[]",
    "{}",
    "[[]]",
    "{a: {b: c}}",
    "&a",
    "*a",
    "!",
    "|",
    "? ",
    "\t",
    "\n---\n",
    "none",
    "0",
    "-1",
]
PIECES += "online admin started commanded join about each is type when before inherited world player".split()

edits = st.tuples(
    st.sampled_from([*FILES, *["base/rules.yaml"] * 4, "variant/pack.yaml"]),
    st.sampled_from([TOKEN, VALUE, VALUE, VALUE, re.compile(r".*\n")]),
    st.integers(0, 10_000),
    st.sampled_from(PIECES) | st.sampled_from(PIECES) | st.text(max_size=2),
)


def played(folder, changes):
    files = dict(FILES)
    for name, pattern, position, piece in changes:
        if spots := list(pattern.finditer(files[name])):
            spot = spots[position % len(spots)]
            files[name] = files[name][: spot.start()] + piece + files[name][spot.end() :]
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(text.encode(errors="surrogatepass"))
    return play(load_scenario(folder / "variant/s.scenario.yaml"))


def test_the_files_are_sound_before_they_are_mangled(folder):
    result = played(folder, [])
    assert (result.failures, result.scenario.rules.warnings, result.checks) == ([], [], 2)


def test_any_mangling(fuzz, folder):
    def check(changes):
        try:
            assert "In the end" in played(folder, changes).snapshot()
        except daybreak.PackError as error:
            assert re.match(r".*:\d+:\d+: (error|warning): ", str(error))

    fuzz(st.lists(edits, min_size=1, max_size=3), check, examples=100)
