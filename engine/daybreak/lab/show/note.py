"""The design note: a stack of packs as a document that a team can read without Daybreak."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, pairwise
from pathlib import Path

from daybreak.lab.diff.changes import Change, rule_changes, topics
from daybreak.lab.markdown import code, escaped, prose, table
from daybreak.lab.show import catalogue
from daybreak.lab.show.origins import Keys, definitions, leaves, signature, spelled_out
from daybreak.model.problems import PackError, Problems
from daybreak.packs.loading import build_rules
from daybreak.packs.nodes import Entries, Node, as_text
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import MANIFEST, Pack

_TOLD_APART = ("params", "curves", "tables", "ownership", "view", "day", "checks")
_FACTS = ("for", "type", "start", "min", "max", "rate", "per", "every", "when", "whenever", "message")
_WORKINGS = ("at", "fires", "if", "is", "that", "do")  # for which an `about` speaks, if there is one
_OWN_NUMBER = re.compile(r"^\d+\. ")


def design_note(rules: Rules) -> str:
    packs = rules.packs[1:]
    blocks = [f"# {escaped(packs[-1].name)}", prose(packs[-1].about)]
    if packs[1:]:
        blocks += [
            "It stands on:",
            _list(f"**{escaped(pack.name)}**. {prose(pack.about)}" for pack in packs[:-1]),
        ]
    blocks += [*_changes(rules), *_sharing(rules), *_steps(rules), *_topics(rules)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _list(lines: Iterator[str]) -> str:
    return "\n".join(f"- {line}".rstrip() for line in lines)


def _spoken(name: str) -> str:
    return escaped(re.sub("[-_]", " ", name).capitalize())


def _changes(rules: Rules) -> Iterator[str]:
    """Of each pack to all that is under it, the topmost first. A part that does not load alone is passed."""
    stages = [stage for count in range(2, len(rules.packs) + 1) if (stage := _loaded(rules.packs[:count]))]
    for below, above in reversed(list(pairwise([*stages, rules]))):
        changes, names = rule_changes(below, above), above.pack_names[len(below.pack_names) :]
        edited = [change for change in changes if change.kind != "added"]
        is_a_variant = bool(edited) or above.packs[-1].beneath & set(below.pack_names)
        if changes and is_a_variant:
            yield (
                f"## What {escaped(' and '.join(names))} changes"
                if names
                else "## What the given settings change"
            )
            yield table(["Part", "Was", "Is"], (row for change in edited for row in _rows(change))) * bool(
                edited
            )
            if any("inherited" in edit.b.text for change in edited for edit in change.edits if edit.b):
                yield "`inherited` stands for what it was."
            added = ", ".join(code(change.path) for change in changes if change.kind == "added")
            yield added and f"It adds {added}."


def _loaded(packs: list[Pack]) -> Rules | None:
    with suppress(PackError):
        rules = build_rules(packs, [], problems := Problems())
        return None if problems.failed else rules
    return None


def _rows(change: Change) -> Iterator[list[str]]:
    why = change.about and f" {prose(change.about)}"
    if change.kind == "removed":
        yield [code(change.path), prose(change.about), "Removed"]
    for edit in change.edits:
        was, now = code(edit.a.text) if edit.a else "Nothing", code(edit.b.text) if edit.b else "Removed"
        yield [code(change.path) + f" {escaped(edit.key)}" * (edit.key not in ("", "value")), was, now + why]
        why = ""


def _sharing(rules: Rules) -> Iterator[str]:
    if rows := catalogue.ownership(rules):
        words = {True: "Shared", False: "Per player", None: ""}
        yield "## What is shared"
        yield table(
            ["What", "Whose", "Covers", "About"],
            (
                [
                    _spoken(row.name),
                    words[row.shared] or f"Shared if {code(row.condition.text)}",
                    ", ".join(map(code, row.covers)),
                    prose(row.about),
                ]
                for row in rows
            ),
        )


def _steps(rules: Rules) -> Iterator[str]:
    by_event = {event: steps for event, steps in catalogue.steps(rules).items() if steps}
    yield "## The steps, in order" * bool(by_event)
    for event, steps in by_event.items():
        yield from (f"### {_spoken(event)}", prose(rules.about("events", event)))
        lines = (
            f"**{_spoken(step.name.replace('tallies.', 'count '))}**. "
            f"{prose(_OWN_NUMBER.sub('', step.about))}"
            for step in steps
        )
        yield "\n".join(f"{number}. {line}".rstrip() for number, line in enumerate(lines, 1))


def _topics(rules: Rules) -> Iterator[str]:
    """A file is a topic, with all that was first defined in it."""
    defined, abouts = definitions(rules), topics(rules)
    params = {param.name: param for param in catalogue.params(rules)}
    curves = {curve.name: curve for curve in catalogue.curves(rules)}
    tables = {one.name: one for one in catalogue.tables(rules)}
    files = [(pack, file.place.source.name) for pack in reversed(rules.packs[1:]) for file in pack.files]
    for pack, file in files:
        own = {keys: node for keys, (origin, node) in defined.items() if origin.file == file}
        is_manifest = Path(file).name == MANIFEST
        if not own and (is_manifest or not abouts[file]):
            continue
        title = _spoken(pack.name if is_manifest else Path(file).stem)
        yield f"## {title}" + f" ({escaped(pack.name)})" * (len(rules.packs) > 2 and not is_manifest)
        yield "" if is_manifest else prose(abouts[file])
        if listed := [params[keys[1]] for keys in own if keys[0] == "params"]:
            yield table(
                ["Param", "Value", "About"],
                ([code(p.name), _value(p, rules), prose(p.about)] for p in listed),
            )
        yield from _others({keys: node for keys, node in own.items() if keys[0] not in _TOLD_APART})
        for section, name in (keys[:2] for keys in own):
            if section == "curves":
                yield from _curve(curves[name])
            elif section == "tables":
                yield from _table(tables[name], rules.tree.mapping(section).mapping(name))


def _value(param: catalogue.Param, rules: Rules) -> str:
    """`inherited` would mean nothing so far from what it replaces."""
    written = rules.tree.mapping("params").mapping(param.name).values["value"]
    return escaped(param.text.replace(as_text(written), spelled_out(written), 1))


def _others(defined: dict[Keys, Node]) -> Iterator[str]:
    for section, group in groupby(defined.items(), lambda item: item[0][0]):
        yield f"{_spoken(section)}:"
        yield _list(_definition(".".join(keys[1:]), node) for keys, node in group)


def _definition(name: str, node: Node) -> str:
    if not isinstance(node, Entries):
        return code(name)
    keys = [key for key in (*_FACTS, *_WORKINGS * (not node.about)) if key in node]
    lines = [
        f"{code(name + signature(node))} {prose(_OWN_NUMBER.sub('', node.about))}".rstrip(),
        ", ".join(f"{key} {code(spelled_out(node.values[key]))}" for key in keys),
        *(
            f"refused with {code(spelled_out(one.values['else']))}"
            for _, one in node.definitions("requires")
            if "else" in one
        ),
        *_inner_abouts(node),
    ]
    return "\n  - ".join(filter(None, lines))


def _inner_abouts(node: Node) -> Iterator[str]:
    """Such as those of arguments, fields, requirements and columns."""
    for keys, text in leaves(node):
        if keys[1:] and keys[-1] == "about":
            yield f"{code(keys[-2])} {prose(as_text(text))}"


def _curve(curve: catalogue.Curve) -> Iterator[str]:
    yield from (
        f"### {_spoken(curve.name)}",
        f"{prose(curve.about)} Between two points it goes in a straight line.".strip(),
    )
    yield table(["At", "Gives"], ([escaped(x.text), escaped(y.text)] for x, y in curve.points))


def _table(one: catalogue.Table, entry: Entries) -> Iterator[str]:
    yield from (f"### {_spoken(one.name)}", prose(one.about), _list(_inner_abouts(entry.mapping("columns"))))
    abouts = {name.text: prose(row.about) for name, row in entry.definitions("rows")}
    if not (one.columns or any(abouts.values())):
        yield escaped(", ".join(row.name for row in one.rows))
        return
    rows = (
        [escaped(row.name), *(escaped(cell.text) for cell in row.cells.values()), abouts[row.name]]
        for row in one.rows
    )
    headings = ["Name", *(_spoken(column.name) for column in one.columns), *["About"] * any(abouts.values())]
    yield table(headings, (row[: len(headings)] for row in rows))
