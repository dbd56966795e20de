"""From a key to its mistakes, through a real language server and client, beside a full load of `coop`.

Each text is typed a key at a time into a copy of `coop`, so most keys leave a mistake. The keys are judged
by their median, and the load, which has a warm process of its own, by its best round.
"""

import asyncio
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from lsprotocol import types as lsp
from measuring import compare
from pytest_lsp import ClientServerConfig, client_capabilities

from daybreak.packs.stack import SHIPPED

AIM = 0.3
LOAD = """
import time, daybreak
daybreak.load("lighthouse")
start = time.perf_counter()
daybreak.load("coop")
print(time.perf_counter() - start)
"""
# What is typed, in which file, and after which text.
TYPINGS = {
    "a rule": ("overnight.yaml", "crop.stage += 1", " + min(world.day, pass_out_cap) * 0"),
    "a value": ("passing-out.yaml", "value: 1000", "_000_000"),
    "an `about`": ("passing-out.yaml", "The most that passing out", " in the open, far from home,"),
    "a scenario": ("typed.scenario.yaml", "expect ana.online", " and ana.money == 500"),
    "a new rule": (
        "passing-out.yaml",
        "(player, fee)",
        "\n  tip:\n    when: day_over\n    do: world.day += 0",
    ),
    "a new formula": (
        "passing-out.yaml",
        "is: pass_out_cap",
        "\n  rebate: min(pass_out_cap, world.day * 10)",
    ),
    "a new name": ("passing-out.yaml", "\n  pass_out_cap", "_at_most"),
}


async def seconds_to_mistakes(client, path, text, version):
    uri, start = path.as_uri(), time.perf_counter()
    client.diagnostics.pop(uri, None)
    if version:
        named = lsp.VersionedTextDocumentIdentifier(version, uri)
        change = lsp.TextDocumentContentChangeWholeDocument(text)
        client.text_document_did_change(lsp.DidChangeTextDocumentParams(named, [change]))
    else:
        client.text_document_did_open(
            lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "yaml", 0, text))
        )
    while uri not in client.diagnostics:
        await client.wait_for_notification(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    return time.perf_counter() - start


async def typing(client, path, before, typed):
    text, times, mistaken = path.read_text(), [], 0
    assert before in text
    for count in range(len(typed) + 1):
        now = text.replace(before, before + typed[:count], 1)
        times.append(await seconds_to_mistakes(client, path, now, count))
        mistaken += bool(client.diagnostics[path.as_uri()])
    client.text_document_did_close(lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(path.as_uri())))
    return statistics.median(times[1:]), mistaken


async def main(pack):
    (pack / "typed.scenario.yaml").write_text(
        "players: [ana]\nsteps:\n  - ana.join()\n  - expect ana.online\n"
    )
    client = await ClientServerConfig([sys.executable, "-m", "daybreak", "lsp"]).start()
    await client.initialize_session(lsp.InitializeParams(client_capabilities("visual-studio-code")))
    full = min(float(subprocess.check_output([sys.executable, "-c", LOAD])) for _ in range(5))
    for what, (file, before, typed) in TYPINGS.items():
        seconds, mistaken = await typing(client, pack / file, before, typed)
        compare(f"A key in {what}, with {mistaken} of {len(typed)} leaving a mistake", seconds, full, AIM)
    await client.shutdown_session()
    await client.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(shutil.copytree(SHIPPED / "coop", Path(scratch, "farm").resolve())))
