"""What tests/docs cannot run of docs/shipping.md: its page, its CI and its claims on JavaScript."""

import json
import re
import shlex
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml

import daybreak

PAGE = (Path(__file__).parents[2] / "docs" / "shipping.md").read_text(encoding="utf-8")


@pytest.fixture
def project(write, cli):
    """The reader's folder, with the page's files and its build."""
    for path, content in re.findall(r'^```\w+ title="(.+?)"\n(.*?)^```', PAGE, re.MULTILINE | re.DOTALL):
        write(path, content)
    assert cli(*re.search(r"^\$ daybreak (build .*)", PAGE, re.MULTILINE)[1].split()).status == 0


@pytest.fixture
def address(project, folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_the_page_runs(visit, address):
    page = visit(address)
    button = page.get_by_role("button", name="Draw water")
    button.click()
    page.clock.run_for(2_500)
    assert button.is_disabled()
    assert page.text_content("#reason") == "The well is too low."
    assert page.evaluate("water.value") == pytest.approx(0.5, abs=0.01)
    page.reload()
    page.clock.fast_forward(10_100)
    assert page.text_content("#time") == "6:10 AM"
    button.click()
    assert page.text_content("#news") == "ana drew bucket number 2."


def test_the_workflow_passes(project, cli, node):
    cli("test", "well", "--update")
    steps = yaml.safe_load(Path(".github/workflows/rules.yml").read_text())["jobs"]["rules"]["steps"]
    commands = [shlex.split(step.get("run", "")) for step in steps]
    assert [cli(*words[1:]).status for words in commands if words[:1] == ["daybreak"]] == [0, 0, 0, 0]


def test_each_path_gives_what_the_table_says(cli, node, write):
    calls, values = zip(*re.findall(r'\| `(world\.get\(".*\))` \| `(.*)` \|', PAGE), strict=True)
    cli("build", "coop", "--out", "coop.mjs")
    script = f"""
        import {{ World }} from "./coop.mjs";
        const world = new World();
        world.send("ana", "join");
        world.advance(3500);
        console.log(JSON.stringify([{", ".join(calls)}]));
    """
    assert json.loads(node(write("paths.mjs", script))) == [*map(json.loads, values)]


def test_python_gives_the_values_of_a_failure_from_its_dump(cli, node, write, make_pack):
    pack = make_pack(
        "lamp",
        """
        state: {world: {oil: {type: whole, start: 2}, glow: number}}
        clocks: {wick: {every: 1s, fires: burned}}
        events: {burned: {}}
        rules: {burn: {when: burned, do: [world.oil -= 1, world.glow = 1 / world.oil]}}
        """,
    )
    cli("build", pack, "--out", "lamp.mjs")
    script = """
        import { World } from "./lamp.mjs";
        const world = new World();
        try { world.advance(5000) } catch { console.log(world.dump()) }
    """
    world = daybreak.World.restore(node(write("fail.mjs", script)), daybreak.load(pack))
    with pytest.raises(daybreak.RuleError, match=r"world\.oil\W+is 0"):
        world.advance(5000)
