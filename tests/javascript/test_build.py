"""`daybreak build`, and `daybreak test --target js`."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import daybreak
from daybreak.backends.javascript import bundle
from daybreak.shipping.build import Build


@pytest.fixture
def ask(node):
    """What an expression over a new `world` of a built module comes to."""

    def run(module, expression):
        start = f'import {{ World }} from "./{module}"; const world = new World();'
        script = f"{start} console.log(JSON.stringify({expression}))"
        return json.loads(node("--input-type=module", input=script))

    return run


def test_params_are_fixed_at_the_build(cli, ask, write):
    write("tuned.yaml", "minute_length: 1s\npass_out_cap: 7")
    built = cli(
        "build", "coop", "--out", "a.mjs", "--params", "tuned.yaml", "--set", "pass_out_cap=20", "--json"
    )
    assert built.json == {
        "ok": True,
        "packs": ["coop"],
        "files": ["a.mjs", "a.d.ts", "a.d.mts"],
        "problems": [],
    }
    assert ask("a.mjs", '[world.get("pass_out_cap"), world.get("minute_length")]') == [20, 1000]
    rules = daybreak.load("coop", params={"minute_length": "1s", "pass_out_cap": 20})
    assert ask("a.mjs", "world.describe()") == rules.describe()


def test_the_same_packs_build_the_same_bytes_anywhere(make_pack, folder):
    make_pack("gentle", "change: {params: {pass_out_cap: 20}}", extends=["coop", "daily"])
    shutil.copytree("gentle", "elsewhere/gentle")
    for seed, (home, pack) in enumerate([(".", "gentle"), ("elsewhere/gentle", ".")]):
        command = [sys.executable, "-m", "daybreak", "build", pack, "--out", folder / f"{seed}.js"]
        subprocess.run(
            command, cwd=home, env={**os.environ, "PYTHONHASHSEED": str(seed), "PATH": ""}, check=True
        )
    for ending in (".js", ".d.ts"):
        assert Path(f"0{ending}").read_bytes() == Path(f"1{ending}").read_bytes()


def test_a_load_after_an_edit_builds_the_same_bytes(coop):
    first = Build(coop).module()
    assert Build(daybreak.load("coop", params={"pass_out_cap": 3})).module() != first
    assert Build(daybreak.load("coop")).module() == first


def test_it_holds_the_rules_by_name_and_nothing_of_the_tests(coop):
    module = Build(coop).module()
    assert all(f"function $rules_{name}" in module for name in coop.named_rules)
    assert "$invariants_" not in module
    assert not re.search(r"^\s*import\b|\b(eval|Function|require|import)\(", module, re.MULTILINE)


def test_a_packs_text_stays_text(cli, ask, make_pack):
    text = '*/ `$` \\" \u2028 </script><!-- \u202e import { a } from "./b.js"; /** c */'
    quoted = json.dumps(text)
    make_pack(
        "sly",
        f"""
        tables: {{signs: {{each: sign, columns: {{words: text}}, rows: {{one: {{words: {quoted}}}}}}}}}
        commands: {{wait_a_bit: {{about: {quoted}, do: []}}}}
        """,
    )
    assert cli("build", "sly", "--out", "sly.mjs").status == 0
    expected = daybreak.World(daybreak.load("sly")).get("one.words")
    assert "</script>" in expected and ask("sly.mjs", 'world.get("signs", "one", "words")') == expected
    for name in ("sly.mjs", "sly.d.ts"):
        assert not re.search("</script|<!--|\u2028|\u202e", Path(name).read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["coop", "--out", "rules.ts"], "ends in `.js` or `.mjs`"),
        (["coop", "--out", "nowhere/rules.js"], "There is no folder `nowhere`"),
        (["coop", "--out", "old.js", "--set", "pass_out_cup=1"], "Did you mean `pass_out_cap`?"),
        (["coop", "--out", "mine.js"], "`mine.d.ts` is not a build of Daybreak's"),
        (["broken", "--out", "old.js"], "rules.yaml:1:"),
    ],
)
def test_a_mistake_writes_nothing(cli, write, make_pack, folder, arguments, message):
    make_pack("broken", "formulas: {half: 1 /}")
    write("old.js", "// Written by `daybreak build`")
    write("mine.d.ts", "// by hand")
    result = cli("build", *arguments)
    assert result.status == 2 and message in result.err
    assert (
        sorted(path.name for path in folder.iterdir()) == ["broken", "mine.d.ts", "old.js"]
        and Path("old.js").read_text() == "// Written by `daybreak build`"
    )


def test_a_scenario_is_played_against_the_same_snapshot(cli, ferry, node):
    missing = cli("test", "--target", "js")
    assert missing.status == 1 and "`--update` without `--target js`" in missing.out
    assert cli("test", "--update").status == cli("test", "--target", "js").status == 0
    tuned = ["--set", "fare=1"]
    changed = cli("test", *tuned, "--json", "--target", "js")
    assert changed.status == 1 and changed.json == cli("test", *tuned, "--json").json


@pytest.mark.parametrize(
    ("rules", "step"),
    [
        ("", "expect ana.coins == 99"),
        ("", "wait until ana.coins == 99"),
        ("invariants: {rich: {that: all(p.coins > 9 for p in players)}}", "ana.cross()"),
        ("rules: {oops: {when: left, do: player.coins = floor(1 / (player.coins - 10))}}", "ana.leave()"),
        ('view: {stamp: "{1 / (1 - count(p for p in players if not p.online))}"}', "ana.leave()"),
    ],
)
def test_a_failure_is_told_as_in_python(cli, ferry, node, write, monkeypatch, rules, step):
    monkeypatch.setattr("daybreak.model.limits.SCENARIO_WORK", 3_000_000)  # only to save time
    write("ferry/more.yaml", rules or "{}")
    write("ferry/scenarios/crossing.scenario.yaml", f"players: [ana]\nsteps:\n  - ana.join()\n  - {step}")
    result = cli("test", "--target", "js")
    assert result.status == 1 and result.text == cli("test").text


def test_it_is_the_javascript_that_plays(cli, ferry, node, monkeypatch):
    cli("test", "--update")
    real = bundle._module

    def faulty(name):
        imports, text = real(name)
        return imports, text.replace("? a - b :", "? a - b - 1 :")

    monkeypatch.setattr(bundle, "_module", faulty)
    result = cli("test", "--target", "js")
    assert result.status == 1 and "In Python this scenario comes out otherwise, as `passed`." in result.text


@pytest.mark.skipif(os.name == "nt", reason="Its stand-ins for Node are shell scripts")
@pytest.mark.parametrize(
    ("script", "message"),
    [(None, "no `node` on the path"), ("echo v12.22.9", "too old"), ("echo v22.0.0", "Node has ended")],
)
def test_without_a_node_that_works(cli, ferry, write, folder, monkeypatch, script, message):
    if script:
        write("bin/node", f"#!/bin/sh\n{script}").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder / "bin"))
    result = cli("test", "--target", "js")
    assert result.status == 2 and message in result.text and "Node.js 18 or later" in result.text


@pytest.mark.parametrize("option", [["--update"], ["--coverage"], ["--fail-under", "5"]])
def test_options_that_are_for_python(cli, ferry, option):
    result = cli("test", "--target", "js", *option)
    assert result.status == 2 and f"`{option[0]}` cannot go with `--target js`" in result.err
