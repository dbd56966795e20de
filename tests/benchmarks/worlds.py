"""One host, 250 worlds of four players, 1,000 commands a second in all: `python tests/benchmarks/worlds.py`.

The host has one core and the clients another. Commands go out on a fixed schedule, answered or not, from the
players in a shuffled order, and each is timed from when it was due to go. Each is a move, which all four see.
Ten times as many worlds lie closed in the folder. The host is then killed, and every save is counted.
With `--slow`, one more world computes without a pause.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from host import AIM, sign_in

import daybreak
from daybreak.host.files import raise_limit

MEMORY_AIM = 300  # MB
TOKEN = os.urandom(16).hex()
PLAYERS = ["ana", "bo", "cy", "di"]
HOST_CORE, CLIENT_CORE = sorted(os.sched_getaffinity(0))[:2]
SLOW = """
format: 1
state: {world: {total: whole}}
commands:
  toil: {do: "world.total = sum(sum(a * b mod 7 for a in 1..1000) for b in 1..2000)"}
"""


class Served:
    def __init__(self, process, started):
        self.process, self.url = psutil.Process(process.pid), json.loads(process.stdout.readline())["url"]
        self.start_seconds = time.perf_counter() - started
        process.stdout.close()  # the host goes on without its log

    def ask(self, method, path, **body):
        with closing(HTTPConnection(urlsplit(self.url).netloc)) as link:
            link.request(method, f"/worlds/{path}", json.dumps(body), {"Authorization": f"Bearer {TOKEN}"})
            answer = json.load(link.getresponse())
        assert answer["ok"], answer
        return answer

    def make(self, world, players, **settings):
        self.ask("PUT", world, **settings)
        return [(world, name, self.ask("POST", f"{world}/invite", player=name)["token"]) for name in players]

    @property
    def cpu_seconds(self):
        return sum(self.process.cpu_times()[:2])

    @property
    def peak_megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


@contextmanager
def serving(folder):
    """It ends with `kill -9`."""
    options = ["--worlds", folder / "farms", "--packs-from", folder, "--port=0", "--json"]
    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "daybreak", "serve", *options],
        stdout=subprocess.PIPE,
        env=os.environ | {"DAYBREAK_OPERATOR_TOKEN": TOKEN},
        preexec_fn=lambda: os.sched_setaffinity(0, [HOST_CORE]),
    ) as process:
        try:
            yield Served(process, started)
        finally:
            process.kill()


def idle(folder):
    with serving(folder) as host:
        time.sleep(1)
        before = host.cpu_seconds
        time.sleep(3)
        busy = (host.cpu_seconds - before) / 3
        idling = f"{host.peak_megabytes:.0f} MB on {busy:.1%} of a core"
        return f"starts in {host.start_seconds:.1f} s, and idles in {idling}"


async def toil(sender):
    while True:
        await sender.send(time.perf_counter(), "toil")
        while sender.due_at:
            await asyncio.sleep(0.01)


async def play(host, seats, slow_seats, rate, seconds):
    senders, listening = [], []
    for world, name, token in [*seats, *slow_seats]:
        senders.append(await sign_in(host.url + world, name, token))
        listening.append(asyncio.create_task(senders[-1].listen()))
    players, toilers = senders[: len(seats)], senders[len(seats) :]
    listening += [asyncio.create_task(toil(sender)) for sender in toilers]
    random.Random(1).shuffle(players)
    await asyncio.sleep(1)
    gc.disable()  # the clients' pauses are not the host's
    start, cpu_before = time.perf_counter(), host.cpu_seconds
    for number in range(rate * seconds):
        due_at, player = start + number / rate, players[number % len(players)]
        await asyncio.sleep(max(due_at - time.perf_counter(), 0))
        await player.send(due_at, "move", "town" if player.sent % 2 else "forest")
    while any(player.due_at for player in players):
        assert not (ended := [task for task in listening if task.done()]), ended[0].exception()
        await asyncio.sleep(0.001)
    taken, cpu, memory = time.perf_counter() - start, host.cpu_seconds - cpu_before, host.peak_megabytes
    host.process.kill()
    for task in listening:
        task.cancel()
    if steps := [wait for sender in toilers for wait in sender.waits]:
        print(f"Beside them, a world took {len(steps)} steps of {statistics.mean(steps):.1f} s")
    return [wait for player in players for wait in player.waits], taken, cpu, memory


def moves_in(save, rules):
    with daybreak.World.open(save, rules) as world:
        return sum(entry["data"]["command"] == "move" for entry in world.log("commanded"))


def main(worlds, rate, seconds, slow):
    raise_limit()
    os.sched_setaffinity(0, [CLIENT_CORE])
    names = [f"farm{number}" for number in range(worlds)]
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch)).joinpath("slow").mkdir()
        (folder / "slow/pack.yaml").write_text(SLOW)
        print(f"With no worlds, the host {idle(folder)}")
        with serving(folder) as host:
            host.make("closed", PLAYERS)
            host.ask("POST", "closed/close")
        for number in range(1, 10 * worlds):
            shutil.copyfile(folder / "farms/closed.db", folder / f"farms/closed{number}.db")
        os.sync()
        print(f"With {10 * worlds:,} closed worlds, it {idle(folder)}")
        with serving(folder) as host:
            seats = [seat for seed, name in enumerate(names) for seat in host.make(name, PLAYERS, seed=seed)]
            slow_seats = host.make("slow", PLAYERS[:1], packs=["slow"]) if slow else []
            waits, taken, cpu, memory = asyncio.run(play(host, seats, slow_seats, rate, seconds))
        rules = daybreak.load("coop")
        saved = sum(moves_in(folder / f"farms/{name}.db", rules) for name in names)
    median, worst = statistics.median(waits) * 1000, statistics.quantiles(waits, n=100)[98] * 1000
    print(f"{worlds} worlds of {len(PLAYERS)}, {len(waits) / taken:,.0f} commands a second for {seconds} s")
    print(f"{rate * seconds:,} sent, {len(waits):,} acknowledged, {saved:,} in the saves after kill -9")
    verdict = f"aim {AIM} ms{'' if worst < AIM else ', missed'}"
    print(f"Time to acknowledge: median {median:.1f} ms, 99th percentile {worst:.1f} ms ({verdict})")
    print(f"Peak memory: {memory:.0f} MB (aim {MEMORY_AIM} MB{'' if memory <= MEMORY_AIM else ', missed'})")
    print(f"The host used {cpu / taken:.0%} of its core, which is {cpu / len(waits) * 1000:.2f} ms a command")
    assert saved == len(waits) == rate * seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option, default in (("--worlds", 250), ("--rate", 1_000), ("--seconds", 60)):
        parser.add_argument(option, type=int, default=default)
    parser.add_argument("--slow", action="store_true")
    main(**vars(parser.parse_args()))
