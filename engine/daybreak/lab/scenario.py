"""Finds scenario files and loads one, with the rules that it plays under."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, tzinfo
from math import inf
from pathlib import Path

from daybreak.lab import casting
from daybreak.lab.tweaks import Tweaks, home_pack
from daybreak.model import limits, syntax
from daybreak.model.calendar import Zone, read_local_time, read_zone
from daybreak.model.names import RESERVED, name_fault
from daybreak.model.problems import Mistake, PackError, Problem, Problems, suggestion
from daybreak.model.source import Place, Snippet, Source
from daybreak.packs import traps
from daybreak.packs.loading import load_rules
from daybreak.packs.measures import Measure, check_measure
from daybreak.packs.modules import Module
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.overrides import Override
from daybreak.packs.reader import read_source, read_yaml, unsaved
from daybreak.packs.ruleset import Rules
from daybreak.packs.schema import checked
from daybreak.packs.stack import (
    DEFAULT_PACK,
    MANIFEST,
    SCENARIO_ENDINGS,
    SHIPPED,
    Request,
    check_format,
    enclosing_pack,
    shipped_packs,
    stack_of,
)
from daybreak.packs.steps import Step, StepChecker

_TOUR = Path("scenarios", "tour.scenario.yaml")
_PLAIN_TOUR = Path(__file__).with_name(_TOUR.name)


@dataclass(frozen=True)
class Scenario:
    path: Path
    file: Entries  # as it was read. With the `overrides`, a sweep can compile it again
    overrides: Sequence[Override]  # its own params, and then those that were given
    name: str
    seed: int
    rules: Rules
    steps: list[Step]
    module: Module  # which has the functions of its steps
    warnings: list[Problem]  # its own, and those of its packs
    zone: Zone | None = None  # without one, the real calendar starts in 1970
    bots: Mapping[str, str] = field(default_factory=dict)  # by player
    measures: Sequence[Measure] = ()
    keeps_timeline: bool = True  # in its snapshot

    @property
    def cast(self) -> tuple[str, ...]:
        return self.module.cast or ()

    def measure(self, name: str, written: Snippet) -> Measure:
        """It can name the players, the log and the `let` names outside any loop. Raises `Mistake`."""
        lets = [step.variable for step in self.steps if isinstance(step.node, syntax.Let) and step.variable]
        return check_measure(self.module, name, written, dict(lets))


def stem(path: Path) -> str:
    return path.stem.removesuffix(".scenario")


def tour_of(tweaks: Tweaks) -> Path:
    """That of the topmost pack that has one. Without one, an add-on takes the default pack's."""
    requests = [Request.of(name, "--pack") for name in tweaks.packs]
    packs = stack_of(requests, Problems())
    if tour := next(
        (pack.folder / _TOUR for pack in reversed(packs) if (pack.folder / _TOUR).is_file()), None
    ):
        return tour
    # A pack that extends nothing may be an add-on or a whole game. It fits better as what it is.
    is_whole_game = requests and _mistakes_in(requests) < _mistakes_in([Request.of(DEFAULT_PACK), *requests])
    return _PLAIN_TOUR if is_whole_game else SHIPPED / DEFAULT_PACK / _TOUR


def _mistakes_in(requests: list[Request]) -> int:
    problems = Problems()
    with suppress(PackError):
        load_rules(requests, [], problems)
    return len(problems.errors)


def find_scenarios(paths: Iterable[Path]) -> list[Path]:
    """Each file as it is, and for each folder or shipped pack all the scenarios beneath it."""
    problems, found = Problems(), []
    for given in paths:
        path = given if given.exists() else shipped_packs().get(str(given), given)
        with problems.attempt(_place_of(given)):
            beneath = scenarios_in(path) if path.is_dir() else [_existing(path)]
            if not beneath:
                raise Mistake(f"There is no file named *{SCENARIO_ENDINGS[0]} in `{given}`.")
            found += beneath
    problems.raise_errors()
    return list(dict.fromkeys(found))


def scenarios_in(folder: Path) -> list[Path]:
    """Hidden folders and virtual environments hold other people's files."""
    found = []
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
            found += scenarios_in(path)
        elif path.name.endswith(SCENARIO_ENDINGS):
            found.append(path)
    return found


def _place_of(path: Path) -> Place:
    return Source("scenario", str(path)).place_at(0, len(str(path)))


def _existing(path: Path) -> Path:
    if path in unsaved.get():
        return path
    is_pack = (path / MANIFEST).is_file() or (not path.exists() and str(path) in shipped_packs())
    advice = [f"To play on that pack, write `--pack {path}`."] * is_pack
    if path.is_dir():
        raise Mistake(
            f"`{path}` is a folder. Name one scenario in it, or use `daybreak test`.", None, *advice
        )
    if not path.exists():
        beside = [str(other) for other in path.parent.glob(f"*{SCENARIO_ENDINGS[0]}")]
        raise Mistake(f"There is no file `{path}`.{suggestion(str(path), sorted(beside))}", None, *advice)
    return path


def read_scenario(path: Path, problems: Problems) -> Entries:
    with problems.attempt(_place_of(path)):
        source = read_source(_existing(path), _place_of(path), enclosing_pack(path.parent) or path.parent)
        file = checked(read_yaml(source, problems), "scenario", problems)
        check_format(file, problems)
        if "steps" not in file and not {"steps", "steps:"} & problems.unreadable:
            problems.error("A scenario needs `steps:`.", file.place)
        return file
    raise PackError(problems.found)


def load_scenario(
    path: Path, tweaks: Tweaks | None = None, instead: Sequence[str] | None = None, lenient: bool = False
) -> Scenario:
    """`instead` replaces the scenario's own packs. If `lenient`, a step that does not compile is kept."""
    scenario = check_scenario(path, problems := Problems(), tweaks, instead, lenient)
    problems.raise_errors()
    return scenario


def check_scenario(
    path: Path,
    problems: Problems,
    tweaks: Tweaks | None = None,
    instead: Sequence[str] | None = None,
    lenient: bool = False,
) -> Scenario:
    """The same, but it gives one with mistakes if it can, which is not for playing."""
    file = read_scenario(path, problems)
    requests = [Request(name, path.parent) for name in file.scalars("packs")] or [home_pack(path.parent)]
    if instead is not None or path == _PLAIN_TOUR:
        requests = [Request.of(name) for name in instead or ()]
    tweaks = tweaks or Tweaks()
    overrides = [*file.mapping("params").pairs(), *tweaks.overrides(problems)]
    rules = tweaks.load(requests, casting.of_the_rules(overrides), problems)
    return compile_scenario(path, file, rules, problems, lenient, overrides)


def compile_scenario(
    path: Path,
    file: Entries,
    rules: Rules,
    problems: Problems,
    lenient: bool = False,
    overrides: Sequence[Override] = (),
) -> Scenario:
    """Of the `overrides` it takes those that cast a bot. The caller has to call `problems.raise_errors()`."""
    as_read, file = file, rules.spellings.of_tree(file)
    module = Module(rules, Problems(limit=inf) if lenient else problems, _cast(file, problems))
    zone = _zone(file, problems)
    steps = StepChecker(module, zone.rules if zone else UTC).steps(file.values.get("steps"), {})
    if name := file.scalar("name"):
        with problems.attempt(name.place):
            traps.check_uncut(name)
    title = " ".join(file.text("name").split()) or stem(path)
    bots = casting.cast_bots(module, steps, file, overrides, problems)
    seed = int(file.text("seed", "0"))
    scenario = Scenario(path, as_read, overrides, title, seed, rules, steps, module, [], zone, bots)
    measures = []
    for name, written in file.mapping("measures").pairs():
        with module.problems.attempt(written.place, "the scenario"):
            assert isinstance(written, Scalar)
            measures.append(scenario.measure(name.text, written))
    if not (keeps_timeline := file.text("snapshot") != "measures") and not file.mapping("measures").values:
        problems.error(
            "This snapshot would be empty, as there are no `measures:`.", file.values["snapshot"].place
        )
    return replace(scenario, warnings=problems.warnings, measures=measures, keeps_timeline=keeps_timeline)


def _zone(file: Entries, problems: Problems) -> Zone | None:
    start, name = file.scalar("starts_at"), file.scalar("time_zone")
    rules: tzinfo = UTC
    if name:
        with problems.attempt(name.place):
            rules = read_zone(name.text)
            if not start:
                raise Mistake("`time_zone` needs a `starts_at` beside it, such as 2026-03-28 22:00.")
    if start:
        with problems.attempt(start.place):
            return Zone.showing(read_local_time(start.text), rules, 0)
    return None


def _cast(file: Entries, problems: Problems) -> tuple[str, ...]:
    cast: list[str] = []
    for name in file.scalars("players"):
        problems.spend(limits.ENTRY_WORK * len(cast), name.place)
        if fault := name_fault(name.text):
            problems.error(fault, name.place)
        elif name.text in (*cast, *RESERVED):
            problems.error(f"`{name.text}` already means something here. Choose another name.", name.place)
        cast.append(name.text)
    return tuple(cast)
