"""Makes the folder of a new variant or game. All in it is tried first, so it works on any pack."""

import json
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from daybreak.lab import snapshots
from daybreak.lab.new.examples import (
    CAST,
    Example,
    game_edits,
    openings,
    other_edits,
    param_edits,
    sample_commands,
)
from daybreak.lab.new.manifest import heading_lines, new_folder, reference, setting_lines
from daybreak.lab.runner import Playthrough, play
from daybreak.lab.scenario import load_scenario
from daybreak.lab.tweaks import Tweaks
from daybreak.model.problems import PackError, Problem, Problems, printable
from daybreak.packs.overrides import targets
from daybreak.packs.reader import shown_path
from daybreak.packs.ruleset import Rules
from daybreak.packs.schema import schema_text
from daybreak.packs.stack import (
    MANIFEST,
    SHIPPED,
    Request,
    is_pack_nearby,
    stack_of,
)

SCENARIO = Path("scenarios", "first.scenario.yaml")
NOTHING = "nothing"
BLOCKS = ("day-cycle", "calendar", "wallets", "buffs", "stamina", "daily")

_SCHEMAS = ".schemas"
_TRIES = 6
_COMMANDS_NAMED = 7
_WIDTH = 100


@dataclass(frozen=True)
class Variant:
    name: str
    is_game: bool  # it stands on nothing but blocks, so most of its rules will be its own
    folder: str
    extends: list[str]
    files: list[str]  # inside the folder
    warnings: list[Problem]


def make_variant(folder: Path, bases: Sequence[str], tweaks: Tweaks | None = None) -> Variant:
    """It extends the bases and the `--pack`s, and sets the given params. If it fails, it leaves nothing."""
    tweaks, problems = tweaks or Tweaks(), Problems()
    requests = [Request.of(base, "--from") for base in bases if not _means_nothing(base)]
    rules = tweaks.load(requests, given := tweaks.overrides(problems), problems)
    problems.raise_errors()
    beneath = [stack_of([r], problems)[-1].folder for r in [*requests, *map(Request.of, tweaks.packs)]]
    is_game = all(base.parent == SHIPPED.resolve() and base.name in BLOCKS for base in beneath)
    settings = setting_lines(rules, targets(rules.tree, given))
    with new_folder(folder, rules):
        extends = [reference(base, folder.resolve()) for base in dict.fromkeys(beneath)]
        _VariantWriter(folder, rules, extends, is_game, settings).write()
    files = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return Variant(folder.name, is_game, shown_path(folder), extends, files, rules.warnings)


def _means_nothing(base: str) -> bool:
    """A user's pack of that name comes first."""
    return base == NOTHING and not is_pack_nearby(Path(base))


class _VariantWriter:
    def __init__(
        self, folder: Path, rules: Rules, extends: list[str], is_game: bool, settings: list[str]
    ) -> None:
        self.folder, self.rules, self.extends, self.is_game = folder.resolve(), rules, extends, is_game
        self.settings = settings

    def write(self) -> None:
        self._write_editor_files()
        self._write_manifest([])
        played = self._write_scenario()
        examples = self._examples(played)
        self._write_manifest(examples, commented=True)
        if problems := snapshots.verify_loaded(played.scenario, update=True).problems:
            raise PackError(problems)

    def _examples(self, played: Playthrough) -> list[Example]:
        """One of each sort, such that the scenario still passes with them all."""
        chosen = [] if self.settings else self._telling_param(played)
        edits = game_edits(self.rules) if self.is_game else other_edits(self.rules, played)
        sorts = [list(islice(candidates, _TRIES)) for candidates in edits]
        if self._try(hopeful := chosen + [sort[0] for sort in sorts if sort]):
            return hopeful
        for sort in sorts:
            chosen += islice((example for example in sort if self._try([*chosen, example])), 1)
        return chosen

    def _telling_param(self, played: Playthrough) -> list[Example]:
        """If possible one that alters the outcome, so that a first edit shows what a snapshot is for."""
        passing = []
        for example in islice(param_edits(self.rules, played), _TRIES):
            if tried := self._try([example]):
                if tried.snapshot() != played.snapshot():
                    return [example]
                passing.append(example)
        return passing[:1]

    def _try(self, examples: list[Example]) -> Playthrough | None:
        self._write_manifest(examples)
        try:
            played = play(load_scenario(self.folder / SCENARIO))
        except PackError:
            return None
        warns_anew = len(played.scenario.rules.warnings) > len(self.rules.warnings)
        return None if played.failures or warns_anew else played

    def _write_manifest(self, examples: list[Example], commented: bool = False) -> None:
        bases = " and ".join(Path(base).name for base in self.extends)
        about, advice = f"A variant of {bases}.", "A variant says only what differs."
        if self.is_game:
            about, advice = f"A game on {bases}." if bases else "A game.", "Write your rules here."
        beneath = ["## `daybreak show`, in this folder, lists what there is to change.", ""]
        lines = [
            f"# yaml-language-server: $schema={_SCHEMAS}/pack.schema.json",
            *heading_lines(self.folder.name, about, self.extends),
            "",
            f"## {advice} To try an example, take the `# ` off each of its lines.",
            *(beneath if bases else [f"## Blocks to put in `extends`: {', '.join(BLOCKS)}.", ""]),
            *([*self.settings, ""] if self.settings else ["change:"] * bool(bases)),
        ]
        for example in examples:
            lines += (f"## {line}" for line in textwrap.wrap(printable(example.remark), _WIDTH))
            lines += [*(f"{'# ' * commented}{line}" for line in example.lines), ""]
        self._put(MANIFEST, "\n".join(lines).rstrip())

    def _write_scenario(self) -> Playthrough:
        commands = ", ".join(sample_commands(self.rules)[:_COMMANDS_NAMED])
        advice = [
            "A step is a command, an effect, a `wait`, an `expect` or a `refuse`.",
            *textwrap.wrap(f"Other commands to try: {commands}." if commands else "", _WIDTH),
            "`daybreak show commands` lists them all.",
        ]
        for steps in openings(self.rules):
            lines = [
                f"# yaml-language-server: $schema=../{_SCHEMAS}/scenario.schema.json",
                "name: Two players join, and time goes by",
                f"players: [{', '.join(CAST)}]",
                *(f"# {line}" for line in advice),
                "steps:",
                *(f"  - {step}" for step in steps),
            ]
            self._put(SCENARIO, "\n".join(lines))
            played = play(load_scenario(self.folder / SCENARIO, lenient=True))
            if not played.failures:
                return played
        raise PackError(failure.problem for failure in played.failures)

    def _write_editor_files(self) -> None:
        """Copies of the schemas, so that completion needs no network and the folder can go anywhere."""
        for name in ("pack", "scenario"):
            self._put(f"{_SCHEMAS}/{name}.schema.json", schema_text(name).rstrip())
        schemas = {
            f"./{_SCHEMAS}/pack.schema.json": ["*.yaml", "!*.scenario.yaml"],
            f"./{_SCHEMAS}/scenario.schema.json": ["*.scenario.yaml"],
        }
        self._put(".vscode/settings.json", json.dumps({"yaml.schemas": schemas}, indent=2))
        self._put(
            ".vscode/extensions.json", json.dumps({"recommendations": ["redhat.vscode-yaml"]}, indent=2)
        )

    def _put(self, name: str | Path, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"{text}\n", encoding="utf-8", newline="\n")
