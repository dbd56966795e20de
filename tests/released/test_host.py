"""Replays conversations against `daybreak serve`, over loopback.

Protocol 1 does not say how news is cut into updates, so a client is judged by what its updates add up to.
"""

import json
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from operator import ne

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 60  # seconds, which only a failing test uses up
NOTICES = ("reloaded", "reload_failed", "halted", "command_failed")  # the others depend on the wall clock


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.knows = {"answers": [], "events": [], "records": {}}

    def listen(self, timeout):
        try:
            message = json.loads(self.socket.recv(timeout))
        except ConnectionClosed as closed:
            self.knows["closed"] = closed.rcvd and [closed.rcvd.code, closed.rcvd.reason]
            return
        match message["type"]:
            case "update":
                self._apply(message)
            case "notice" if message["code"] in NOTICES:
                self.knows["answers"].append(message)
            case "welcome" | "done" | "refused" | "error" | "invited":
                self.knows["answers"].append(message)

    def _apply(self, update):
        assert type(update["now"]) is int
        records = self.knows["records"]
        if update.get("reset"):
            records.clear()
        for change in update["changes"]:
            key = f"{change['kind']}/{change['id']}"
            if change["fields"] is None:
                del records[key]
            else:
                records[key] = records.get(key, {}) | change["fields"]
        self.knows["events"] += update["events"]
        self.knows |= {key: update[key] for key in ("display", "commands") if key in update}


class Stage:
    """A host and its clients. A line that sends `$ana` as its token sends the last that ana was given."""

    def __init__(self, stack):
        self.stack, self.tokens, self.clients = stack, {}, {}

    def act(self, line):
        """Gives what the host's process said to it, if anything."""
        match line:
            case {"serve": arguments}:
                return self._serve(arguments)
            case {"signal": name}:
                self.process.send_signal(signal.Signals[name])
                return self.process.wait(PATIENCE)
            case {"hang_up": name}:
                self.clients.pop(name).socket.close()
            case {"client": name, "send": message}:
                self._send(name, message)
        return None

    def _serve(self, arguments):
        options = ["--port", "0", "--heartbeat", "600", "--json"]
        command = [sys.executable, "-m", "daybreak", "serve", *arguments, *options]
        self.process = self.stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        self.stack.callback(self.process.kill)
        opening = json.loads(self.process.stdout.readline())
        self.url = opening["url"]
        shown = opening["tokens"] | {"game": opening["game_token"], "first": opening["first_token"]}
        self.tokens |= {f"${name}": token for name, token in shown.items() if token}
        return opening

    def _send(self, name, message):
        if name not in self.clients:
            socket = connect(self.url, proxy=None, open_timeout=PATIENCE, ping_interval=None, max_queue=None)
            self.clients[name] = Client(self.stack.enter_context(socket))
        if isinstance(message, dict):
            token = message.get("token")
            message = json.dumps(message | ({"token": self.tokens[token]} if token in self.tokens else {}))
        self.clients[name].socket.send(message)

    def note_tokens(self, answers):
        self.tokens |= {f"${a['player']}": a["token"] for a in answers if a["type"] == "invited"}


def add_up(knew, news):
    """The recording has only what each line brought: more answers and events, and records that changed."""
    total = (
        knew
        | news
        | {key: knew.get(key, []) + news.get(key, []) for key in ("answers", "events") if key in news}
    )
    if "records" in news:
        records = knew.get("records", {}) | news["records"]
        total["records"] = {key: fields for key, fields in records.items() if fields is not None}
    return total


@pytest.mark.parametrize("name", ["new-world", "old-save"])
def test_a_conversation_goes_as_it_did(recording, comparable, name):
    def hear(client, then, news):
        is_done = [answer["type"] for answer in news.get("answers", ())][-1:] == ["done"]
        with suppress(TimeoutError):
            while "closed" not in client.knows and ne(*comparable(client.knows, then)):
                if is_done and len(client.knows["answers"]) >= len(then["answers"]):
                    break  # a command's effect has to come before its `done`
                client.listen(PATIENCE)
        return comparable(client.knows, then)

    with ExitStack() as stack:
        stage, knew = Stage(stack), {}
        for line in recording(f"host/{name}.json"):
            found, expected = comparable(stage.act(line), line.get("result"))
            assert found == expected, line
            for who, news in line["heard"].items():
                knew[who] = add_up(knew.get(who, {}), news)
                found, expected = hear(stage.clients[who], knew[who], news)
                assert found == expected, (who, line)
                stage.note_tokens(stage.clients[who].knows["answers"])
