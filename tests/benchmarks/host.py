"""100 clients send a real host 1,000 commands a second in all: `python tests/benchmarks/host.py`.

Commands go out on a fixed schedule, answered or not, and each is timed from when it was due to go.
`--paying` in a hundred are the game's payments into the shared wallet, of which each player has a copy.
The rest are moves, which every client sees. The host is then killed, and the save is counted.
"""

import argparse
import asyncio
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from websockets.asyncio.client import connect

import daybreak

AIM = 50  # milliseconds


class Sender:
    def __init__(self, socket):
        self.socket, self.sent, self.due_at, self.waits = socket, 0, {}, []

    async def send(self, due_at, name, *args, **keys):
        self.sent += 1
        self.due_at[self.sent] = due_at
        await self.socket.send(
            json.dumps({"type": "command", "id": self.sent, "name": name, "args": args, **keys})
        )

    async def listen(self):
        async for text in self.socket:
            # Updates are read and not parsed: 100 real clients would not share a core with the host.
            if not text.startswith('{"type":"update"'):
                answer = json.loads(text)
                assert answer["type"] == "done", answer
                self.waits.append(time.perf_counter() - self.due_at.pop(answer["id"]))


async def sign_in(url, name, token):
    socket = await connect(url, proxy=None, max_size=None)
    await socket.send(json.dumps({"type": "hello", "protocol": 1, "player": name, "token": token}))
    assert json.loads(await socket.recv())["type"] == "welcome"
    return Sender(socket)


async def play(opening, rate, seconds, paying):
    url = opening["url"]
    players = [await sign_in(url, name, token) for name, token in opening["tokens"].items()]
    everyone = [*players, game := await sign_in(url, None, opening["game_token"])]
    listening = [asyncio.create_task(sender.listen()) for sender in everyone]
    await asyncio.sleep(0.5)
    start = time.perf_counter()
    for number in range(rate * seconds):
        due_at = start + number / rate
        await asyncio.sleep(max(due_at - time.perf_counter(), 0))
        if game.sent < number * paying / 100:
            await game.send(due_at, "earn", 1, player="p0")
        else:
            player = players[(number - game.sent) % len(players)]
            await player.send(due_at, "move", "town" if player.sent % 2 else "forest")
    while any(sender.due_at for sender in everyone):
        done, _ = await asyncio.wait(listening, timeout=0.01)
        assert not done, done.pop().exception() or "A client was disconnected."
    for task in listening:
        task.cancel()
    return [wait for sender in everyone for wait in sender.waits], game.sent, time.perf_counter() - start


def cpu_seconds_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main(clients=100, rate=1_000, seconds=20, paying=10):
    with tempfile.TemporaryDirectory() as folder:
        save, cpu_before = Path(folder) / "farm.db", cpu_seconds_of_children()
        invitations = [f"--invite=p{number}" for number in range(clients)]
        command = [sys.executable, "-m", "daybreak", "serve", save, "--port=0", "--json", *invitations]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as host:

            async def play_and_kill():
                try:
                    return await play(json.loads(host.stdout.readline()), rate, seconds, paying)
                finally:
                    host.kill()

            waits, payments, taken = asyncio.run(play_and_kill())
        cpu = cpu_seconds_of_children() - cpu_before
        with daybreak.World.open(save, daybreak.load("coop")) as world:
            saved = sum(entry["data"]["command"] in ("move", "earn") for entry in world.log("commanded"))
            assert world.get('players["p0"].money - starting_money') == payments
    assert saved == len(waits) == rate * seconds
    median, worst = statistics.median(waits) * 1000, statistics.quantiles(waits, n=100)[98] * 1000
    print(f"{clients} clients and the game, {len(waits) / taken:,.0f} commands a second for {seconds} s")
    print(f"{paying}% pay into the shared wallet, and the rest move a player")
    print(f"{rate * seconds:,} sent, {len(waits):,} acknowledged, {saved:,} in the save after kill -9")
    verdict = f"aim {AIM} ms{'' if worst < AIM else ', missed'}"
    print(f"Time to acknowledge: median {median:.1f} ms, 99th percentile {worst:.1f} ms ({verdict})")
    print(f"The host used {cpu:.1f} s of CPU, its start included")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option, default in (("--clients", 100), ("--rate", 1_000), ("--seconds", 20), ("--paying", 10)):
        parser.add_argument(option, type=int, default=default)
    main(**vars(parser.parse_args()))
