"""Builds Honey Hill into site/, and serves that folder to this machine only."""

import argparse
import json
import subprocess
import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from threading import Thread
from urllib.parse import urlencode

HERE = Path(__file__).resolve().parent
DAYBREAK = [sys.executable, "-m", "daybreak"]
BUILDS = [["--out", "site/rules.js"], ["--client", "--out", "site/client.js"]]
HOST = [*DAYBREAK, "serve", "hill.db", "--pack", "honey-hill", "--grace", "30s", "--port", "0", "--json"]


class Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path: str | PathLike[str]) -> str:
        # Windows may call a script plain text, and a browser then refuses it as a module.
        return "text/javascript" if Path(path).suffix == ".js" else super().guess_type(path)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")  # so that a reload shows a new build
        super().end_headers()

    def log_message(self, format: str, *values: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # where it would share a port that is in use


def host(page: str, players: list[str]) -> int:
    """Runs a host that lets the page in, and prints a link for each player."""
    command = [*HOST, "--origin", page, *(f"--invite={name}" for name in players)]
    with subprocess.Popen(command, cwd=HERE, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            first = process.stdout.readline()
            has_failed = first.strip() == "{"  # and tells why in many lines
            opening = json.loads(first + process.stdout.read() if has_failed else first or "{}")
            for problem in opening.get("problems", ()):
                print(problem["message"])
            for name, token in opening.get("tokens", {}).items():
                link = urlencode({"host": opening["url"], "player": name, "token": token})
                print(f"{name} plays at {page}/#{link}", flush=True)
            for line in process.stdout:
                print(json.loads(line)["message"], flush=True)
            return process.wait()
        finally:
            process.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="A browser keeps a save for each port.")
    parser.add_argument("--together", nargs="+", metavar="NAME", help="Host one hill for these players.")
    options = parser.parse_args()
    port = options.port
    if not find_spec("daybreak"):
        sys.exit("This Python has no Daybreak. Activate the .venv that start.py made, and try again.")
    for build in BUILDS:
        if status := subprocess.call([*DAYBREAK, "build", "honey-hill", *build], cwd=HERE):
            sys.exit(status)
    try:
        server = Server(("127.0.0.1", port), partial(Handler, directory=HERE / "site"))
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot serve on port {port}: {error}\nChoose another with --port.")
    page = f"http://127.0.0.1:{server.server_port}"
    with server, suppress(KeyboardInterrupt):
        if options.together:
            Thread(target=server.serve_forever, daemon=True).start()
            sys.exit(host(page, options.together))
        print(f"Play at {page}/ and stop with Ctrl+C.", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
