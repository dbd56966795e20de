"""A terminal client for a Daybreak host. It needs only the `websockets` package.

    python examples/client.py URL TOKEN [NAME]

    /status              a chat line, as the packs declare it
    move town            a command and its arguments; each is JSON, or else text
    look, look players   the view, or one kind of record in it
    help                 the commands that you may send

With no name it signs in as the game:

    invite bo            a token for a player
    ana earn 100         a command for a player
"""

import json
import queue
import shlex
import sys
import threading
from contextlib import suppress

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect


def show(text):
    """Other players choose some of this text, so it must not reach the terminal as control codes."""
    print("".join(c if c.isprintable() or c == "\n" else "?" for c in text), flush=True)


def value_of(word):
    try:
        return json.loads(word)
    except ValueError:
        return word


class Client:
    def __init__(self, socket, name):
        self.socket, self.name = socket, name
        self.last_id = 0
        self.view, self.commands, self.display = {}, {}, None
        self.answered = queue.Queue()  # True for each answer, and False when the connection has ended

    def ask(self, message):
        self.socket.send(json.dumps(message))
        if not self.answered.get():
            sys.exit(1)

    def listen(self):
        try:
            with suppress(ConnectionClosed):
                for text in self.socket:
                    self.hear(json.loads(text))
        finally:
            self.answered.put(False)

    def hear(self, message):
        match message["type"]:
            case "welcome":
                self.last_id = message["last_id"]
            case "update":
                self.update(message)
            case "notice":
                show(message["message"])
            case "invited":
                show(f"The token of {message['player']} is {message['token']}")
                self.answered.put(True)
            case "done":
                self.answered.put(True)
            case "refused" | "error":
                show(f"{message['message']} ({message['code']})")
                self.answered.put(self.display is not None)

    def update(self, message):
        is_first = self.display is None
        if message.get("reset"):
            self.view, self.commands = {}, message["commands"]
        for change in message["changes"]:
            records = self.view.setdefault(change["kind"], {})
            if change["fields"] is None:
                del records[change["id"]]
            else:
                records.setdefault(change["id"], {}).update(change["fields"])
        for event in message["events"]:
            if event["message"]:
                show(event["message"])
        if display := message.get("display"):
            self.display = display
            lines = [display["heading"], display["stamp"], *display["status"].values(), display["halted"]]
            show(f"[{' | '.join(filter(None, lines))}]")
        if is_first:
            self.answered.put(True)

    def obey(self, line):
        match line.split(maxsplit=1):
            case ["help"]:
                for name, command in self.commands.items():
                    show(" ".join([command["chat"] or name, *(a["name"].upper() for a in command["args"])]))
            case ["look", *kind]:
                show(json.dumps(self.view.get(kind[0], {}) if kind else self.view, indent=2))
            case ["invite", player] if not self.name:
                self.ask({"type": "invite", "player": player})
            case [player, rest] if not self.name:
                self.order(rest, player)
            case [_, *_]:
                self.order(line, self.name)

    def order(self, line, player):
        self.last_id += 1
        if line.startswith("/"):
            self.ask({"type": "chat", "id": self.last_id, "player": player, "text": line})
        else:
            name, *words = shlex.split(line)
            args = [value_of(word) for word in words]
            self.ask({"type": "command", "id": self.last_id, "player": player, "name": name, "args": args})


def main(url, token, name=None):
    with connect(url, max_size=None, proxy=None) as socket:
        client = Client(socket, name)
        threading.Thread(target=client.listen, daemon=True).start()
        client.ask({"type": "hello", "protocol": 1, "player": name, "token": token})
        show("You are connected. Type `help` for the commands.")
        for line in sys.stdin:
            try:
                client.obey(line.strip())
            except ValueError as error:  # an unclosed quote
                show(str(error))


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    sys.stdout.reconfigure(errors="replace")  # a name may be in a script that the output's encoding lacks
    try:
        main(*sys.argv[1:])
    except (OSError, WebSocketException) as error:
        sys.exit(f"No connection: {error}")
    except KeyboardInterrupt:
        pass
