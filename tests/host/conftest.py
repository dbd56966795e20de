"""`rig` is the host's core on a pretend clock. `serve` is a real process, on a real socket on loopback."""

import json
import queue
import subprocess
import sys
import threading
from contextlib import ExitStack, closing
from datetime import UTC
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.sync.client import connect

from daybreak.host import limits
from daybreak.host.core import Host
from daybreak.host.live import attach_unattended
from daybreak.host.messages import GAME
from daybreak.host.policy import Policy
from daybreak.host.timekeeper import Clocks
from daybreak.simulation import SavedSimulation

PATIENCE = 60  # seconds; only a test that is failing waits this long
OPERATOR = None  # the key of that token


class Client:
    """Keeps what it has heard, and the view, as docs/protocol.md says to."""

    def __init__(self):
        self.heard, self.events, self.view, self.display, self.last_id = [], [], {}, {}, 0

    def hear(self, text):
        self.heard.append(message := json.loads(text))
        if message["type"] == "welcome":
            self.last_id = message["last_id"]
        if message["type"] == "update":
            if message.get("reset"):
                self.view, self.commands = {}, message["commands"]
            for change in message["changes"]:
                records = self.view.setdefault(change["kind"], {})
                if change["fields"] is None:
                    del records[change["id"]]
                else:
                    records.setdefault(change["id"], {}).update(change["fields"])
            self.events += message["events"]
            self.display, self.now = message.get("display", self.display), message["now"]
        return message

    @property
    def world(self):
        return self.view["world"][""]

    @property
    def players(self):
        return self.view["players"]

    def saw(self, name):
        return [event for event in self.events if event["name"] == name]

    def notices(self, code):
        return [m["message"] for m in self.heard if m["type"] == "notice" and m["code"] == code]

    def hello(self, name, token, **keys):
        return self.ask({"type": "hello", "protocol": 1, "player": name or None, "token": token, **keys})

    def order(self, name, *args, **keys):
        self.last_id += 1
        return {"type": "command", "id": self.last_id, "name": name, "args": list(args), **keys}

    def command(self, name, *args, **keys):
        return self.ask(self.order(name, *args, **keys))

    def do(self, name, *args, **keys):
        answer = self.command(name, *args, **keys)
        assert answer["type"] == "done", answer

    def chat(self, text, **keys):
        self.last_id += 1
        return self.ask({"type": "chat", "id": self.last_id, "text": text, **keys})

    def ask(self, message):
        """Gives the answer, or the `welcome` once the view has come."""
        start = len(self.heard)
        self.send(message)

        def answer():
            found = [m for m in self.heard[start:] if m["type"] not in ("update", "notice")]
            return found[0] if found and (found[0]["type"] != "welcome" or self.view) else None

        self.until(answer)
        return answer()

    def send(self, message):
        self.send_raw(message if isinstance(message, str | bytes) else json.dumps(message))


class Visitor(Client):
    def __init__(self, rig):
        super().__init__()
        self.rig, self.session, self.is_reading = rig, rig.host.connect(), True

    def send_raw(self, text):
        self.rig.host.receive(self.session, text)

    def until(self, condition):
        self.rig.settle()
        assert condition()

    def drop(self):
        self.rig.host.disconnect(self.session)
        self.rig.settle()

    @property
    def ending(self):
        return self.heard[-1]["code"] if self.session.is_finished else None


class Rig:
    def __init__(self, rules, path, wall=1_800_000_000_000, zone=UTC, policy=None):
        self.rules, self.path, self.zone, self.policy = rules, path, zone, policy or Policy()
        self.steady, self.wall, self.tokens, self.turns = 0, wall, {}, 0
        self.start()

    def start(self, settle=True):
        self.simulation, self.visitors = SavedSimulation(self.path), []
        clocks = Clocks(lambda: self.steady, lambda: self.wall, self.zone)
        attach_unattended(self.simulation, self.rules, clocks)
        self.host = Host(self.simulation, clocks, self.policy)
        issued, self.first_token = self.host.open([])
        self.host.confirm(issued)
        self.tokens |= issued
        if settle:
            self.turn()
            self.settle()

    def crash(self, down_for=0, settle=True):
        """Start again with no chance to tidy up."""
        self.simulation.close()
        self.steady, self.wall = 0, self.wall + down_for
        self.start(settle)

    def connect(self):
        self.visitors.append(Visitor(self))
        return self.visitors[-1]

    def join(self, name, **keys):
        if name not in self.tokens:
            self.tokens |= (issued := self.host.open([name])[0])
            self.host.confirm(issued)
        visitor = self.connect()
        assert visitor.hello(name, self.tokens[name], **keys)["type"] == "welcome"
        return visitor

    def game(self):
        return self.join(GAME)

    def turn(self):
        self.turns += 1
        self.host.turn()
        for visitor in self.visitors:
            for text in visitor.session.take() if visitor.is_reading else ():
                visitor.hear(text)
                self.host.note_sent(visitor.session, text)

    def settle(self):
        """Take the turns that are due, in no time."""
        while self.host.timeout == 0:
            self.turn()

    def wait(self, milliseconds=limits.UPDATE_GAP, late_by=0):
        """Sleep just as the host asks. By default, long enough for all updates to go out."""
        end = self.steady + milliseconds
        while self.steady < end:
            timeout = self.host.timeout
            self.skip(min(timeout + late_by, end - self.steady))
            self.turn()
        self.settle()

    def skip(self, milliseconds):
        self.steady += milliseconds
        self.wall += milliseconds

    def reload(self, rules):
        has_worked = self.host.reload(rules)
        self.turn()
        self.settle()
        return has_worked

    @property
    def now(self):
        return self.simulation.now

    def notices(self, code):
        return [notice.message for notice in self.host.notices if notice.code == code]


@pytest.fixture
def rig(tmp_path):
    made = []

    def make(rules, **clocks):
        made.append(Rig(rules, tmp_path / f"world{len(made)}.db", **clocks))
        return made[-1]

    yield make
    for each in made:
        each.simulation.close()


class Remote(Client):
    def __init__(self, socket):
        super().__init__()
        self.socket, self.send_raw = socket, socket.send

    def until(self, condition):
        while not condition():
            self.hear(self.socket.recv(PATIENCE))

    def until_closed(self):
        """Gives the code of the error that came last."""
        with pytest.raises(Exception, match=r"received 10\d\d"):
            self.until(lambda: False)
        return self.heard[-1].get("code")


class Served:
    def __init__(self, arguments, tokens, cleanup, is_read, **process):
        self._cleanup, self.tokens, self._lines = cleanup, tokens, queue.Queue()
        command = [sys.executable, "-m", "daybreak", "serve", "--port", "0", *arguments]
        with Path("errors.txt").open("a") as errors:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=errors, text=True, **process
            )
        if not is_read:
            cleanup.callback(self.process.stdout.close)
        cleanup.callback(self.kill)
        if "--json" in arguments:
            line = self.process.stdout.readline()
            assert line, Path("errors.txt").read_text()
            self.opening = json.loads(line)
            self.url = self.opening["url"]
            self._keep_tokens()
        if is_read:
            self.start_reading()

    def _keep_tokens(self):
        self.tokens |= self.opening["tokens"]
        self.tokens[GAME] = self.opening["game_token"] or self.tokens[GAME]

    def start_reading(self):
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(None)

    def line(self):
        line = self._lines.get(timeout=PATIENCE)
        assert line is not None, Path("errors.txt").read_text()
        return line

    def notice(self, code, world=None):
        while ((notice := json.loads(self.line()))["notice"], notice.get("world")) != (code, world):
            pass
        return notice["message"]

    def http(self, method, path, body=None, token=None):
        """Gives the status, and the answer as JSON if it is that. The token is the operator's by default."""
        token = self.tokens.get(OPERATOR, "") if token is None else token
        with closing(HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE)) as link:
            text = body if body is None or isinstance(body, str) else json.dumps(body)
            link.request(method, path, text, {"Authorization": f"Bearer {token}"} if token else {})
            response = link.getresponse()
            is_json = response.getheader("Content-Type") == "application/json"
            return response.status, json.load(response) if is_json else response.read()

    def metrics(self):
        """Each sample by its name, with the values of any labels."""
        families = text_string_to_metric_families(self.http("GET", "/metrics")[1].decode())
        return {" ".join([s.name, *s.labels.values()]): s.value for each in families for s in each.samples}

    def connect(self, path="", **options):
        options = {"proxy": None, "max_size": None, "max_queue": None, "close_timeout": 0.1, **options}
        return Remote(self._cleanup.enter_context(connect(self.url + path, open_timeout=PATIENCE, **options)))

    def join(self, name, **options):
        client = self.connect(**options)
        assert client.hello(name, self.tokens[name])["type"] == "welcome"
        return client

    def game(self):
        return self.join(GAME)

    def admits(self, name, token):
        return self.connect().hello(name, token)["type"] == "welcome"

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        return self.process.wait(PATIENCE)


@pytest.fixture
def serve(folder):
    """`serve(*options)` hosts farm.db. The first start invites ana and bo, and later ones keep the tokens."""
    tokens = {}
    with ExitStack() as cleanup:

        def start(*arguments, plain=False, is_read=True, **process):
            invitations = [] if tokens else ["--invite", "ana", "--invite", "bo"]
            arguments = ["farm.db", *arguments, *([] if plain else ["--json", *invitations])]
            return Served(arguments, tokens, cleanup, is_read, **process)

        yield start
    _check_no_errors(folder)


class ServedWorlds(Served):
    """Its tokens go by world and name."""

    def _keep_tokens(self):
        if token := self.opening["operator_token"]:
            self.tokens[OPERATOR] = token

    def make(self, world, **settings):
        status, answer = self.http("PUT", f"/worlds/{world}", settings)
        assert status == 201, answer

    def invite(self, world, name):
        status, answer = self.http(
            "POST", f"/worlds/{world}/invite", {"player": name} if name else {"game": True}
        )
        assert status == 200, answer
        self.tokens[world, name] = answer["token"]
        return answer["token"]

    def close(self, world, **body):
        assert self.http("POST", f"/worlds/{world}/close", body)[0] == 200

    def join(self, world, name, **options):
        token = self.tokens.get((world, name)) or self.invite(world, name)
        answer = (client := self.connect(world, **options)).hello(name, token)
        assert answer["type"] == "welcome", answer
        return client

    def refusal(self, world, name, token):
        """The code with which a sign-in fails."""
        return self.connect(world).hello(name, token).get("code")


@pytest.fixture
def serve_worlds(folder):
    """`serve_worlds(*options)` hosts the folder `farms`. Later starts keep the tokens."""
    tokens = {}
    with ExitStack() as cleanup:

        def start(*arguments, plain=False, **process):
            arguments = ["--worlds", "farms", *arguments, *([] if plain else ["--json"])]
            return ServedWorlds(arguments, tokens, cleanup, True, **process)

        yield start
    _check_no_errors(folder)


def _check_no_errors(folder):
    errors = folder / "errors.txt"
    assert not errors.exists() or errors.read_text() == ""
