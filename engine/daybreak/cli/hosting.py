"""Starting a host, on one save or on a folder of them. It needs the `host` extra."""

import asyncio
import gc
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import partial
from pathlib import Path
from typing import Any

from prometheus_client import start_http_server
from rich.text import Text
from starlette.routing import Route

from daybreak.cli.host_console import LOOPBACK, HostConsole, greeting_of_many, greeting_of_one
from daybreak.cli.output import Exit, say_problems
from daybreak.host import files, server, workers
from daybreak.host.api import Api
from daybreak.host.core import Host
from daybreak.host.folder import Folder
from daybreak.host.live import attach_unattended, check_paid_until
from daybreak.host.lobby import Lobby
from daybreak.host.messages import GAME, PROTOCOL, Fault
from daybreak.host.metrics import Metrics
from daybreak.host.notices import Notice
from daybreak.host.one_world import OneWorld
from daybreak.host.operator_token import VARIABLE, KeptOperator, Operator
from daybreak.host.policy import Policy
from daybreak.host.reloading import Reloader
from daybreak.host.stacks import Stacks
from daybreak.host.timekeeper import Clocks
from daybreak.host.worlds import Defaults, Worlds
from daybreak.lab.portable import shell_word
from daybreak.lab.tweaks import Tweaks
from daybreak.model.errors import RuleError
from daybreak.model.names import id_fault
from daybreak.model.problems import Mistake, bad_option
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import DEFAULT_PACK, MANIFEST, SHIPPED, is_pack_nearby, packs_in, shipped_packs
from daybreak.simulation import Manners, SavedSimulation


@dataclass(frozen=True)
class Wishes:
    """The options that mean the same for one world and for many."""

    tweaks: Tweaks
    seed: int | None
    zone: tzinfo
    policy: Policy
    address: str
    port: int
    metrics_port: int | None
    origins: list[str]
    heartbeat: float
    operator_token_file: Path | None
    as_json: bool

    @property
    def clocks(self) -> Clocks:
        return replace(server.SYSTEM_CLOCKS, zone=self.zone)


def host_one(save: Path, wishes: Wishes, invited: list[str], new_game_token: bool) -> Exit:
    if _is_a_pack(save):
        advice = f"To host it, name a file too: `daybreak serve world.db --pack {shell_word(str(save))}`."
        raise bad_option(
            "serve", save, f"`{save}` is a pack, and this is the place for the world's file.", advice
        )
    for name in invited:
        if fault := id_fault(name):
            raise bad_option("--invite", name, fault)
    tweaks, clocks, operator = wishes.tweaks, wishes.clocks, _given_operator(wishes) or Operator()
    beneath = [] if tweaks.packs else _last_packs(save) or [DEFAULT_PACK]
    # Old rules are full of cycles. Left to pile up, they would be collected in one long pause.
    reloader = Reloader(partial(tweaks.load_packs, beneath), tweaks.files, tidy_up=gc.collect)
    rules = reloader.first_rules()
    manners = Manners(before_waiting=workers.let_others_run)
    with closing(_Launch(wishes, rules)) as launch, closing(SavedSimulation(save, manners)) as simulation:
        is_new = simulation.is_new
        check_paid_until(simulation, clocks)
        try:
            report = attach_unattended(simulation, rules, clocks, wishes.seed).report
        except RuleError as error:
            launch.console.show(Notice("halted", f"The world cannot start.\n{error}"))
            return Exit.FAILED
        host = Host(simulation, clocks, wishes.policy)
        try:
            tokens, first_token = host.open(invited, new_game_token)
        except Fault as taken:
            raise bad_option("--invite", " ".join(invited), taken.message) from None
        opening = launch.opening | {
            **({"time_zone": str(clocks.zone)} if rules.reads_real_time else {}),
            "new": is_new,
            "report": report,
            "game_token": tokens.get(GAME),
            "first_token": first_token,
            "tokens": {name: token for name, token in tokens.items() if name != GAME},
        }
        hosted = OneWorld(save, host, reloader, launch.metrics, launch.console.show)

        def settle(was_shown: bool) -> None:
            if was_shown:
                hosted.world.tell(partial(host.confirm, tokens))

        lines = greeting_of_one(opening, save, wishes.address)
        return launch.serve(hosted, operator, opening, lines, settle if tokens or first_token else None)


def host_many(folder: Path, wishes: Wishes, library: Path | None, close_after: int, renew: bool) -> Exit:
    if (operator := _given_operator(wishes)) and renew:
        message = f"The token is given by `--operator-token-file` or {VARIABLE}, so replace it there."
        raise bad_option("serve", "--new-operator-token", message)
    if library and not packs_in(library):
        raise bad_option("--packs-from", library, f"This holds no pack, which is a folder with a {MANIFEST}.")
    tweaks = wishes.tweaks
    rules = tweaks.load_packs([] if tweaks.packs else [DEFAULT_PACK])
    with closing(_Launch(wishes, rules)) as launch:
        with _blamed("--worlds", folder, "This cannot be the folder of the worlds"):
            folder.mkdir(parents=True, exist_ok=True)
            kept = None if operator else KeptOperator(folder, renew)
        operator = operator or kept or Operator()
        worlds = Worlds(
            Folder(folder, needs_last_packs=not tweaks.packs),
            partial(Stacks, tweaks, rules, library and library.absolute()),
            Defaults(wishes.clocks, wishes.policy, wishes.seed, close_after),
            launch.metrics,
            launch.console.show,
        )
        opening = launch.opening | {
            "url": f"{launch.url('ws')}worlds/",
            "api": f"{launch.url('http')}worlds",
            "time_zone": str(wishes.zone),
            "operator_token": kept and kept.new_token,
        }
        lines = greeting_of_many(opening, folder, wishes.address)
        settle = kept.settle if kept and kept.new_token else None
        return launch.serve(Lobby(worlds), operator, opening, lines, settle, Api(worlds, operator).routes)


class _Launch:
    """The ports are taken before any file is made, so that a mistake in them leaves none."""

    def __init__(self, wishes: Wishes, rules: Rules) -> None:
        gc.freeze()  # what exists now lasts, so no collection need walk through it
        say_problems(rules.warnings)
        files.raise_limit()
        self._wishes, self.metrics = wishes, Metrics()
        with ExitStack() as held:
            advice = "Choose another `--port` or `--listen`."
            with _blamed("serve", f"{wishes.address}:{wishes.port}", "The host cannot listen there", advice):
                self._listener = held.enter_context(server.listen(wishes.address, wishes.port))
            self._port = self._listener.getsockname()[1]
            own = [pack.folder for pack in rules.packs[1:] if pack.folder.parent != SHIPPED.resolve()]
            self.opening: dict[str, Any] = {
                "ok": True,
                "url": self.url("ws"),
                "protocol": PROTOCOL,
                "packs": rules.pack_names,
                "folders": list(map(str, own)),
            }
            if wishes.metrics_port is not None:
                with _blamed("--metrics-port", wishes.metrics_port, "The host cannot listen there"):
                    scraped, _ = start_http_server(wishes.metrics_port, LOOPBACK[0], self.metrics.registry)
                self.opening["metrics"] = f"{_url('http', LOOPBACK[0], scraped.server_port)}metrics"
            self.console = held.enter_context(closing(HostConsole(wishes.as_json)))
            self.close = held.pop_all().close

    def url(self, scheme: str) -> str:
        address = self._wishes.address
        return _url(scheme, {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address), self._port)

    def serve(
        self,
        hosted: server.Hosted,
        operator: Operator,
        opening: dict[str, Any],
        lines: Iterable[Text],
        settle: Callable[[bool], None] | None,
        routes: Sequence[Route] = (),
    ) -> Exit:
        """If the greeting holds new tokens, `settle` hears whether they were shown."""
        status = Exit.FINE

        async def greet() -> bool:
            nonlocal status
            was_shown = False
            try:
                try:
                    await asyncio.wrap_future(self.console.greet(opening, lines))
                    was_shown = True
                finally:
                    if settle:
                        settle(was_shown)
            except OSError as error:
                if settle:
                    self.console.complain(
                        f"The new tokens cannot be {'saved' if was_shown else 'shown'}: {error.strerror}. "
                        "Any old ones still work. Start again with an output that can be written."
                    )
                    status = Exit.FAILED
            return status is Exit.FINE

        origins = [*self._wishes.origins, *(_url("http", own, self._port) for own in LOOPBACK)]
        access = server.Access(origins, self._wishes.heartbeat, operator)
        server.Server(hosted, access, self.metrics, greet, routes).run([self._listener])
        return status


@contextmanager
def _blamed(option: str, value: object, what: str, *notes: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise bad_option(
            option, value, f"{what}: {str(error.strerror).partition(' (')[0]}.", *notes
        ) from None


def _given_operator(wishes: Wishes) -> Operator | None:
    """Never on the command line, which every user of the machine can read."""
    path, text = wishes.operator_token_file, os.environ.get(VARIABLE)
    place = ("--operator-token-file", path) if path else ("serve", VARIABLE)
    if path:
        with _blamed(*place, "This cannot be read"):
            text = path.read_text("utf-8-sig", "replace")
    try:
        return None if text is None else Operator.given(text)
    except Mistake as mistake:
        raise bad_option(*place, mistake.message, *mistake.notes) from None


def _is_a_pack(path: Path) -> bool:
    is_named = (str(path) in shipped_packs() and not path.is_file()) or path.name == MANIFEST
    return is_named or is_pack_nearby(path)


def _last_packs(path: Path) -> list[str]:
    if not path.exists():  # a mistake in the options then leaves no file behind
        return []
    with closing(SavedSimulation(path)) as simulation:
        return simulation.last_packs


def _url(scheme: str, address: str, port: int) -> str:
    return f"{scheme}://{f'[{address}]' if ':' in address else address}:{port}/"
