"""One broken file for each kind of mistake, with its whole message as a snapshot.

A file's first line gives words that the message must hold, so that updating snapshots cannot lose them.
One slip gets one message, unless those words are a count of mistakes.
The scenarios here are not named `*.scenario.yaml`, or pytest would play them.
"""

import re
import shutil
from pathlib import Path

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

HERE = Path(__file__).parent
JARGON = re.compile(r"Traceback|Token\b|\$END|Expected one of|is not of type|Additional properties|<class ")
PLACE_LINE_AND_CARET = re.compile(
    r"^\S.*:(\d+):\d+: (?:error|warning): .+\n +\1 \|.*\n +\| +\^+$", re.MULTILINE
)
QUOTED_FROM_THE_INPUT = re.compile(r"^ +\d* \|.*|^\S+:\d+:\d+:", re.MULTILINE)

BAD_OPTIONS = {
    "missing-pack": ("check harbor", "Did you mean `harbour`?"),
    "missing-add-on": ("check harbour --pack cop", "Did you mean `coop`?"),
    "folder-that-is-no-pack": ("check empty", "pack.yaml"),
    "set-misspelt-param": ("check harbour --set tol=5", "Did you mean `toll`?"),
    "set-without-a-value": ("check harbour --set toll", "name=value"),
    "set-outside-the-bounds": ("check harbour --set toll=101", "at most 100"),
    "set-a-fraction": ("check harbour --set toll=2.5", "whole number"),
    "set-without-a-unit": ("check harbour --set tide_length=7", "unit"),
    "set-a-rate-of-zero": ("check harbour --set tide_length=0s", "at least"),
    "set-misspelt-row": ("check harbour --set home_port=qay", "Did you mean `quay`?"),
    "set-a-word-for-a-time": ("check harbour --set opens=dawn", "time of day"),
    "set-many": ("check harbour --set tol=5 --set opens=8 --set toll=-1", "3 mistakes."),
    "params-missing-file": ("check harbour --params absent.json", "absent.json"),
    "params-broken-json": ("check harbour --params broken.json", "JSON"),
    "params-repeated-json-key": ("check harbour --params twice.json", "twice"),
    "run-missing-scenario": ("run voyag.scenario.yaml", "Did you mean `voyage.scenario.yaml`?"),
    "run-a-folder": ("run harbour", "daybreak test"),
    "test-with-no-scenario": ("test empty", "*.scenario.yaml"),
    "update-with-set": ("test --update --set toll=5", "cannot go with"),
}


class Message(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT
    _text_encoding = "utf-8"


def each_file_in(folder):
    return pytest.mark.parametrize(
        "broken", sorted((HERE / folder).glob("*.yaml")), ids=lambda path: path.stem
    )


def required_words(broken):
    return broken.read_text(encoding="utf-8").splitlines()[0].removeprefix("# Must say: ")


@pytest.fixture
def reports(cli, snapshot):
    shutil.copytree(HERE / "harbour", "harbour")

    def reports(words, *arguments):
        outcome = cli(*arguments)
        assert (outcome.status, outcome.out) == (2, ""), outcome.text
        assert words in QUOTED_FROM_THE_INPUT.sub("", outcome.err), outcome.err
        assert not JARGON.search(outcome.err)
        count = int(words[0]) if words.endswith(" mistakes.") else 1
        assert len(PLACE_LINE_AND_CARET.findall(outcome.err)) == count, outcome.err
        assert outcome.err == snapshot(extension_class=Message)

    return reports


@each_file_in("packs")
def test_pack(reports, make_pack, broken):
    shutil.copy(broken, make_pack("broken", extends=["harbour"]))
    reports(required_words(broken), "check", "broken")


@each_file_in("manifests")
def test_manifest(reports, make_pack, broken):
    make_pack("above", extends=["../broken"])
    shutil.copy(broken, make_pack("broken") / "pack.yaml")
    reports(required_words(broken), "check", "broken")


@each_file_in("scenarios")
def test_scenario(reports, broken):
    reports(required_words(broken), "run", shutil.copy(broken, f"harbour/{broken.stem}.scenario.yaml"))


@each_file_in("params")
def test_params(reports, broken):
    reports(required_words(broken), "check", "harbour", "--params", shutil.copy(broken, broken.name))


@pytest.mark.parametrize("name", BAD_OPTIONS)
def test_option(reports, write, name):
    Path("empty").mkdir()
    write("voyage.scenario.yaml", "steps: [wait 1s]")
    write("broken.json", '{\n  "toll": 5,\n  "opens" "9:00 AM"\n}')
    write("twice.json", '{\n  "toll": 5,\n  "toll": 6\n}')
    line, words = BAD_OPTIONS[name]
    reports(words, *line.split())


def test_mistakes_in_several_files_a_scenario_and_an_option_come_in_one_run(reports, make_pack, write):
    pack = make_pack("broken", extends=["harbour"])
    for name in ("misspelt-field", "repeated-key", "yaml-colon-in-a-message"):
        shutil.copy(HERE / "packs" / f"{name}.yaml", pack)
    scenario = shutil.copy(HERE / "scenarios" / "wait-without-a-unit.yaml", "broken/wait.scenario.yaml")
    reports("5 mistakes.", "run", scenario, "--set", "tol=5")


def test_a_file_that_is_not_utf_8(reports, make_pack):
    (make_pack("broken") / "rules.yaml").write_bytes("params:\n  greeting: Grüß Gott\n".encode("latin-1"))
    reports("UTF-8", "check", "broken")


def test_the_pack_beneath_them_all_has_no_mistake(cli):
    outcome = cli("check", HERE / "harbour")
    assert (outcome.status, outcome.err) == (0, "")
