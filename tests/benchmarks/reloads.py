"""A real host reloads `time-freeze` again and again: `python tests/benchmarks/reloads.py`.

An admin asks for each reload, while the game sends a command every 20 ms and times the answer.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import threading
import time
from itertools import count
from pathlib import Path

import psutil
from websockets.sync.client import connect


def ask(socket, message, answer):
    socket.send(json.dumps(message))
    while answer not in ((heard := json.loads(socket.recv()))["type"], heard.get("code")):
        assert heard["type"] not in ("error", "refused"), heard


def time_answers(game, waits, is_over):
    for id in count(1):
        start = time.perf_counter()
        ask(game, {"type": "command", "id": id, "name": "status", "player": "ana"}, "done")
        waits.append(time.perf_counter() - start)
        if is_over.wait(0.02):
            return


def reload(opening, host, times):
    hello, megabytes, waits, is_over = {"type": "hello", "protocol": 1}, [], [], threading.Event()
    with connect(opening["url"], proxy=None) as ana, connect(opening["url"], proxy=None) as game:
        ask(ana, hello | {"player": "ana", "token": opening["tokens"]["ana"]}, "welcome")
        ask(game, hello | {"token": opening["game_token"]}, "welcome")
        (timer := threading.Thread(target=time_answers, args=(game, waits, is_over))).start()
        for id in range(1, times + 1):
            ask(ana, {"type": "chat", "id": id, "text": "/timefreeze reload"}, "reloaded")
            megabytes.append(host.memory_info().rss / 1e6)
        is_over.set()
        timer.join()
    print(f"Memory: {megabytes[0]:,.0f} MB after one reload, and at most {max(megabytes):,.0f} MB in {times}")
    print(f"The longest wait for an answer: {max(waits) * 1000:,.0f} ms")


def main(times):
    with tempfile.TemporaryDirectory() as folder:
        # With a param given, no load comes from the cache.
        options = ["--port=0", "--json", "--invite=ana", "--pack=time-freeze", "--set=pass_out_cap=20"]
        command = [sys.executable, "-m", "daybreak", "serve", Path(folder) / "farm.db", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as host:
            try:
                reload(json.loads(host.stdout.readline()), psutil.Process(host.pid), times)
            finally:
                host.kill()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=300)
    main(**vars(parser.parse_args()))
