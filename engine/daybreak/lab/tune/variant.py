"""Writes tuned values as a variant of the packs that were tuned."""

import shutil
from pathlib import Path

from daybreak.lab import casting
from daybreak.lab.new.manifest import heading_lines, new_folder, reference, setting_lines
from daybreak.lab.outfiles import check_writable, leaves_its_pack, write_file
from daybreak.lab.tune.planning import Plan
from daybreak.lab.tune.trials import Point
from daybreak.model.problems import Problems, bad_option
from daybreak.packs.loading import build_rules
from daybreak.packs.overrides import Override, targets
from daybreak.packs.stack import MANIFEST, Request, stack_of


def check_folder(folder: Path, plan: Plan) -> None:
    """Only trying tells whether it can be written."""
    if leaves_its_pack(folder):
        raise bad_option(
            "--out", folder, f"`{folder}` is not written: a symbolic link takes it out of its pack."
        )
    with new_folder(folder, plan.rules, "--out", "tune") as outermost:
        check_writable("--out", folder / MANIFEST)
    shutil.rmtree(outermost)


def write_variant(folder: Path, plan: Plan, point: Point, about: str) -> None:
    sweep, (own, given) = plan.sweep, _overrides(plan, point)
    rules = build_rules(sweep.packs, [*own, *given], Problems())
    build_rules(sweep.packs, given, alone := Problems())
    if alone.failed:  # such as a tuned value that is within its bounds only under the scenario's params
        given = [*own, *given]
    with new_folder(folder, rules, "--out", "tune"):
        extends = [reference(base, folder.resolve()) for base in _bases(plan)]
        lines = [
            *heading_lines(folder.name, about, extends),
            "",
            *setting_lines(rules, targets(rules.tree, given)),
        ]
        write_file("--out", folder / MANIFEST, "\n".join([*lines, ""]).encode())


def set_by_the_scenario(plan: Plan, point: Point) -> dict[str, bool]:
    """Its own params, each with whether the variant sets that too."""
    own, given = (targets(plan.rules.tree, overrides) for overrides in _overrides(plan, point))
    return {tunable.name: tunable in given for tunable in own}


def _overrides(plan: Plan, point: Point) -> tuple[list[Override], list[Override]]:
    """The scenario's own, and those of the command line with the tuned values. No pack casts a bot."""
    own = list(plan.sweep.file.mapping("params").pairs())
    given = [*plan.sweep.overrides[len(own) :], *plan.settings_at(point)]
    return casting.of_the_rules(own), casting.of_the_rules(given)


def _bases(plan: Plan) -> list[Path]:
    """The packs that no other extends, unless they alone would stack in another order."""
    packs = plan.sweep.packs[1:]
    tops = [pack.folder for pack in packs if not any(pack.name in other.beneath for other in packs)]
    stacked = [pack.name for pack in stack_of(map(Request.of, tops), Problems())[1:]]
    return tops if stacked == plan.sweep.pack_names else [pack.folder for pack in packs]
