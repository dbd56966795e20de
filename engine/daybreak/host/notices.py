"""What the host has to say of its own running. All the wording is here, so that it reads alike."""

from dataclasses import dataclass, replace
from pathlib import Path

from daybreak.model.errors import RuleError, Undone
from daybreak.model.literals import show_duration
from daybreak.model.problems import PackError, plural
from daybreak.packs.reader import shown_path

_KEPT = "The reload failed, and the old rules stay."


@dataclass(frozen=True)
class Notice:
    code: str
    message: str  # for the console and the game; it may quote any of the state
    for_admins: str = ""  # they are players, so this quotes none
    world: str = ""  # among many


def reloaded(report: list[str]) -> Notice:
    return Notice("reloaded", "\n".join(["The rules were reloaded.", *report]), "The rules were reloaded.")


def reload_failed(error: Exception) -> Notice:
    notice = Notice("reload_failed", f"{_KEPT}\n{error}", f"{_KEPT}\n{error}")
    return notice if isinstance(error, PackError) else unquoted(notice)


def unquoted(notice: Notice) -> Notice:
    """For when admins may not see what a mistake quotes."""
    is_quoting = notice.code == "reload_failed"
    return replace(notice, for_admins=f"{_KEPT}\nThe host's console says why.") if is_quoting else notice


def files_lost(paths: list[Path]) -> Notice:
    lines = [f"`{shown_path(path)}` is {'empty' if path.exists() else 'gone'}." for path in paths]
    message = "\n".join(
        [_KEPT, *lines, "If that is meant, restart the host, or have a rule ask for a reload."]
    )
    return Notice("reload_failed", message, message)


def halted(error: Undone) -> Notice:
    return Notice("halted", f"{halt_banner(error)}\n{error}", f"{halt_banner(error)}{_failed_rule(error)}")


def halt_banner(error: Undone) -> str:
    """For every client."""
    if isinstance(error, RuleError):
        return "The clock is halted, because a rule failed. It goes on when a reload mends the rules."
    return "The clock is halted, because the world cannot be saved. It goes on when it can."


def resumed() -> Notice:
    message = "The world can be saved again, and the clock goes on."
    return Notice("resumed", message, message)


def command_failed(error: RuleError | str) -> Notice:
    return Notice("command_failed", f"A command failed.\n{error}", f"A command failed.{_failed_rule(error)}")


def absence(length: int) -> Notice:
    return Notice(
        "absence", f"The host was away for {_span(length)}, which counts as time with nobody connected."
    )


def clock_corrected(by: int) -> Notice:
    message = f"The system clock was set back by {_span(by)}. That is taken as a correction."
    return Notice("clock_corrected", message, message)


def signed_in(name: str, is_back: bool) -> Notice:
    return Notice("signed_in", f"{name or 'The game'} signed in{' again, and had stayed online' * is_back}.")


def disconnected(name: str, code: str, grace: int) -> Notice:
    waits = f", and stays online for {show_duration(grace)}" * bool(grace)
    return Notice("disconnected", f"{name or 'The game'} was disconnected ({code}){waits}.")


def grace_over(name: str) -> Notice:
    return Notice("grace_over", f"{name} did not come back, and has left.")


def opened(packs: list[str], report: list[str]) -> Notice:
    return Notice("opened", "\n".join([f"The world is open, on {' + '.join(packs)}.", *report]))


def closed() -> Notice:
    return Notice("closed", "The world is closed.")


def cannot_open(error: Exception) -> Notice:
    return Notice("cannot_open", f"The world cannot be opened.\n{error}")


def crashed(trace: str) -> Notice:
    return Notice("crashed", f"The host failed in this world, and closes it. Please report this.\n{trace}")


def full(limit: int) -> Notice:
    message = f"The host is at its limit of {limit:,} open files, and turns newcomers away."
    return Notice("full", f"{message} Raise the hard limit, or add a host.")


def dropped(lines: int) -> Notice:
    return Notice("dropped", f"The host dropped {plural(lines, 'line')} that its output would not take.")


def _failed_rule(error: object) -> str:
    return f"\n{error.problem.place}: {error.rule} failed." if isinstance(error, RuleError) else ""


def _span(milliseconds: int) -> str:
    return show_duration(milliseconds // 1000 * 1000)
