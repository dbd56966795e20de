"""Runs the examples in the README and the docs. Each page plays top to bottom in an empty folder.

| A block fenced as          | Is                                                                   |
|----------------------------|----------------------------------------------------------------------|
| ```yaml title="a/b.yaml"   | written to that path, whatever its language                          |
| ```console                 | run: the lines under each `$ daybreak`, `pytest`, `node`, `cat` or   |
|                            | `cd` are its output, `...` is any lines, `# exit 1` is its status    |
| ```pycon                   | a doctest                                                            |
| ```python                  | run, with the names that the page's earlier blocks have defined      |
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from daybreak.cli import app

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def tokens_of(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def run_command(words):
    """The exit status, and all that a terminal would show."""
    match words:
        case ["daybreak", *arguments]:
            result = CliRunner().invoke(
                app, arguments, prog_name="daybreak", catch_exceptions=False, terminal_width=100
            )
            return result.exit_code, result.output
        case ["node", *_] if not shutil.which("node"):
            pytest.skip("This page is not played to its end: that needs Node.js.")
        case ["pytest" | "node" as program, *_]:
            result = subprocess.run(
                [sys.executable, "-m", *words] if program == "pytest" else words,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                timeout=120,
            )
            return result.returncode, result.stdout
        case ["cat", path]:
            return 0, Path(path).read_text(encoding="utf-8")
        case ["cd", path]:
            os.chdir(path)
            return 0, ""
    pytest.fail(f"`{shlex.join(words)}` cannot be run here. Put it in a ```sh block.", pytrace=False)


def output_matches(expected, output):
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line.rstrip()) + r"\n"
        for line in expected.strip("\n").splitlines()
    )
    lines = output.strip("\n").splitlines()
    return bool(re.fullmatch(pattern, "".join(f"{line.rstrip()}\n" for line in lines)))


def check_console(block, page, first_line):
    assert block.startswith("$ "), f"{page}:{first_line}: a console block starts with `$ `"
    for example in re.finditer(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        command, expected = example.groups()
        stated = re.search(r"# exit (\d+)", command)
        wanted_status = int(stated[1]) if stated else 0
        status, output = run_command(shlex.split(command, comments=True))
        if status != wanted_status or not output_matches(expected, output):
            line = first_line + block.count("\n", 0, example.start())
            pytest.fail(
                f"{page}:{line}: $ {command}\n"
                f"--- The page shows (exit {wanted_status}):\n{expected}"
                f"--- The command gave (exit {status}):\n{output}",
                pytrace=False,
            )


def check_doctest(block, page, first_line, names):
    test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), first_line - 1)
    assert test.examples, f"{page}:{first_line}: a pycon block needs a `>>>` line"
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    if runner.run(test, out=report.append, clear_globs=False).failed:
        pytest.fail("".join(report), pytrace=False)
    names.update(test.globs)


def run_page(page):
    names = {"__name__": "__main__"}
    for fence in (token for token in tokens_of(page) if token.type == "fence"):
        language, first_line = fence.info.partition(" ")[0], fence.map[0] + 2
        if title := re.search(r'title="([^"]+)"', fence.info):
            path = Path(title[1])
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(fence.content, encoding="utf-8")
        elif language == "console":
            check_console(fence.content, page, first_line)
        elif language == "pycon":
            check_doctest(fence.content, page, first_line, names)
        elif language == "python":
            padding = "\n" * (first_line - 1)  # so that a traceback points into the page
            exec(compile(padding + fence.content, str(page), "exec"), names)


def links_of(page):
    inline = [child for token in tokens_of(page) for child in token.children or ()]
    return [link for token in inline if (link := token.attrGet("href") or token.attrGet("src"))]


def anchors_of(page):
    """As GitHub makes them from the headings."""
    tokens = tokens_of(page)
    headings = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for link in links_of(page):
        url = urlsplit(link)
        if url.scheme or url.netloc:
            continue
        target = page.parent / unquote(url.path) if url.path else page
        is_to_heading = url.fragment and target.suffix == ".md"
        if not target.exists() or (is_to_heading and unquote(url.fragment) not in anchors_of(target)):
            yield link


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("PYTEST_ADDOPTS", "-p no:asyncio")  # which comes with the `dev` extra, and warns
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE", "PY_COLORS"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@every_page
def test_examples_do_what_the_page_says(page, empty_folder):
    run_page(page)


@every_page
def test_relative_links_resolve(page):
    assert list(broken_links(page)) == []


@pytest.mark.parametrize(
    "block",
    [
        "console\n$ daybreak --version\nanother answer",
        "console\n$ daybreak --version",
        "console\n$ daybreak --version\n...\nan extra line",
        "console\n$ daybreak --version  # exit 1\n...",
        "console\n$ daybreak check no-such-pack\n...",
        "console\n$ make coffee",
        "pycon\n>>> 1 + 1\n3",
    ],
)
def test_a_wrong_example_is_caught(block, empty_folder):
    page = empty_folder / "page.md"
    page.write_text(f"```{block}\n```\n")
    with pytest.raises(pytest.fail.Exception):
        run_page(page)


def test_a_broken_link_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# The `do` key\n[a](#the-do-key) [b](page.md#gone) [c](gone.md) ![d](gone.png)\n")
    assert list(broken_links(page)) == ["page.md#gone", "gone.md", "gone.png"]
