"""Serves the studio on loopback, until Ctrl-C."""

import gc
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from nicegui import app, background_tasks, ui

from daybreak.model.problems import bad_option
from daybreak.studio.gate import LOOPBACK, Gate
from daybreak.studio.pages.frame import Frame
from daybreak.studio.workbench import Workbench

USUAL_PORT = 8610

_ICON = (Path(__file__).parent / "pages" / "icon.svg").read_text(encoding="utf-8")


def listen(port: int | None) -> socket.socket:
    """With no port asked for, the usual one if it is free, and otherwise any."""
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        reason = str(error.strerror).partition(" (while")[0]  # `os.strerror` lacks Windows' socket errors
        raise bad_option(
            "--port", port, f"Port {port} cannot be used: {reason}.", "Choose another."
        ) from None


def serve(bench: Workbench, listener: socket.socket, on_ready: Callable[[str], None]) -> None:
    port = listener.getsockname()[1]

    @ui.page("/", response_timeout=30)
    def page() -> None:
        Frame(bench)

    def start() -> None:
        background_tasks.create(bench.watch(), name="watch")
        on_ready(f"http://{LOOPBACK}:{port}/")

    # A long job gives way to the page five times as often, and no collection goes through all the imports.
    sys.setswitchinterval(0.001)
    gc.freeze()
    app.on_startup(start)
    site = FastAPI(openapi_url=None)
    ui.run_with(
        site,
        title="Daybreak studio",
        favicon=_ICON,
        language="en-US",
        tailwind=False,
        reconnect_timeout=30,
        binding_refresh_interval=None,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    config = uvicorn.Config(
        Gate(site, port), log_level="warning", proxy_headers=False, timeout_graceful_shutdown=2
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
