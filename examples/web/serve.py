"""Builds Honey Hill's rules into site/, and serves that folder to this machine only."""

import argparse
import subprocess
import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from os import PathLike
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = [sys.executable, "-m", "daybreak", "build", "honey-hill", "--out", "site/rules.js"]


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="A browser keeps a save for each port.")
    port = parser.parse_args().port
    if not find_spec("daybreak"):
        sys.exit("This Python has no Daybreak. Activate the .venv that start.py made, and try again.")
    if status := subprocess.call(BUILD, cwd=HERE):
        sys.exit(status)
    try:
        server = Server(("127.0.0.1", port), partial(Handler, directory=HERE / "site"))
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot serve on port {port}: {error}\nChoose another with --port.")
    with server, suppress(KeyboardInterrupt):
        print(f"Play at http://127.0.0.1:{server.server_port}/ and stop with Ctrl+C.", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
