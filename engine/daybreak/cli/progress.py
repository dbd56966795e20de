"""A progress bar on a terminal's error stream. It starts no thread, so that workers can still be forked."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import progress
from rich.console import Console

INTERRUPTED = 130  # the exit status by which shells report Ctrl-C

_SECONDS_A_FRAME = 0.1


@contextmanager
def progress_bar(total: float) -> Iterator[Callable[[float, str], None]]:
    """Gives a function that takes how much is done, and a few words to show beside the bar."""
    console, drawn = Console(stderr=True), 0.0
    bar = progress.Progress(
        progress.BarColumn(24),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not console.is_terminal,
    )
    task = bar.add_task("", total=total)

    def show(done: float, words: str) -> None:
        nonlocal drawn
        if done == total or time.monotonic() - drawn > _SECONDS_A_FRAME:
            bar.update(task, completed=done, description=words, refresh=True)
            drawn = time.monotonic()

    with bar:
        yield show
