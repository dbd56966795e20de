"""Gives something a new name in all of the user's own files. The result is loaded before it is offered."""

from collections import defaultdict
from pathlib import Path

from yaml import YAMLError

from daybreak.editor.analysis import Analysis, file_of
from daybreak.editor.hover import sort_of
from daybreak.editor.occurrences import LOCAL, Occurrence
from daybreak.editor.workspace import Workspace, is_shipped
from daybreak.lab.document import Document
from daybreak.lab.inline_yaml import yaml_value
from daybreak.model.names import name_fault, row_fault
from daybreak.model.problems import Mistake, Problems
from daybreak.model.source import Sheet, Source
from daybreak.packs.layers import NAMED_PARTS
from daybreak.packs.nodes import Entries, Items, listed
from daybreak.packs.nodes import Path as Keys
from daybreak.packs.reader import read_yaml
from daybreak.packs.ruleset import Rules
from daybreak.packs.shorthands import main_key
from daybreak.packs.stack import PRELUDE

# What a save knows by name.
_SAVED = ("field", "kind", "clock", "meter", "tally", "ownership row", "table", "row", "event", "command")


def home_of(one: Occurrence, analysis: Analysis) -> Occurrence:
    """Its definition. Raises `Mistake` if it cannot be renamed."""
    home, keys = analysis.definition(one.path), one.keys
    is_a_name = sort_of(one) != "part" or (len(keys) > 2 and keys[-2] in NAMED_PARTS)
    if not (home and is_a_name) or keys[-1] == "each" or keys in (("state", "world"), ("state", "player")):
        raise Mistake(f"`{one.word}` is no name that can be changed here.")
    if home.place.source.pack == PRELUDE or is_shipped(file_of(home.place)):
        raise Mistake(f"`{one.word}` is defined in a file that comes with Daybreak, and is never edited.")
    return home


def renamed(workspace: Workspace, file: Path, one: Occurrence, name: str) -> dict[Path, tuple[str, str]]:
    """The old and the new text of each file that changes. Raises `Mistake`."""
    analysis = workspace.understanding(file)
    home, uses = home_of(one, analysis), workspace.uses(file, one)
    if fault := (row_fault if sort_of(one) == "row" else name_fault)(name):
        raise Mistake(fault)
    if name == home.word:
        return {}
    for error in (error for unit in uses for error in workspace.analysis(unit).errors):
        raise Mistake(f"Mend this first, since it may hide a use: {error.place}: {error.message}")
    spans, old = defaultdict[Path, set[tuple[int, int]]](set), dict[Path, str]()
    for use in (use for found in uses.values() for use in found if not is_shipped(file_of(use.place))):
        if isinstance(source := use.place.source, Sheet) and not source.delimiter:
            raise Mistake(f"`{use.word}` stands in a workbook, which is not edited here: {use.place}.")
        spans[path := file_of(use.place)].add(use.span)
        old[path] = source.text
    new = {path: _with_words(text, spans[path], name) for path, text in old.items()}
    assert analysis.rules
    if _needs_was(home, analysis.rules):
        path, text = _with_was(home, name, analysis.rules, new)
        old.setdefault(path, text[0])
        new[path] = text[1]
    _check(workspace.with_texts(new), uses, home, name)
    return {path: (old[path], text) for path, text in new.items()}


def _with_words(text: str, spans: set[tuple[int, int]], word: str) -> str:
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + word + text[end:]
    return text


def _needs_was(home: Occurrence, rules: Rules) -> bool:
    """A rule has its stream of chance, and a `whenever` its memory. A sheet's header is left as it is."""
    sort, keys = sort_of(home), home.keys
    if rules.tree.find((*keys, "was")):  # whose names may hold the new one
        return True
    if sort == "rule":
        draws = any(one.traits.random for one in rules.functions.values() if one.owner == home.path)
        return draws or any(watcher.name == home.path for watcher in rules.watchers)
    return sort in _SAVED or (sort == "column" and bool(rules.tree.find((*keys[:2], "from"))))


def _with_was(
    home: Occurrence, name: str, rules: Rules, texts: dict[Path, str]
) -> tuple[Path, tuple[str, str]]:
    """The file that gets it, with its text before and after. A sheet's row gets it under `change`."""
    path, place = (*home.keys[:-1], name), home.place
    if is_in_a_sheet := isinstance(place.source, Sheet):
        place = rules.tree.mapping("tables").mapping(path[1]).values["from"].place
    text = texts.get(file := file_of(place), place.source.text)
    document, tree = Document(text), read_yaml(Source("", text), Problems())
    assert isinstance(tree, Entries)
    spots: list[Keys] = [
        ("replace", ".".join(path[:count]), *path[count:]) for count in range(2, len(path) + 1)
    ]
    spots = [("change", *path)] if is_in_a_sheet else [path, ("change", *path), *spots]
    keys = next(
        (keys for keys in spots if tree.find(keys) or isinstance(tree.find(keys[:-1]), Items)), spots[0]
    )
    entry = rules.tree.find(home.keys)
    older = listed(entry.values.get("was")) if isinstance(entry, Entries) else ()
    names = [yaml_value(one.values["type"] if isinstance(one, Entries) else one) for one in older]
    names = [*(old for old in names if old != name), home.word]
    try:
        if isinstance(rows := tree.find(keys[:-1]), Items):  # rows that were only names
            document.put(keys[:-1], "".join(f"{yaml_value(row)}:\n" for row in rows.items))
        elif (node := tree.find(keys)) and not isinstance(node, Entries) and (key := main_key(path)):
            document.put(keys, f"{{{key}: {yaml_value(node)}}}")
        document.put((*keys, "was"), f"[{', '.join(names)}]" if names[1:] else home.word)
    except YAMLError:
        raise Mistake(f"`was: {home.word}` cannot be added safely at {place}. Rename this by hand.") from None
    return file, (place.source.text, document.text)


def _check(workspace: Workspace, uses: dict[Path, list[Occurrence]], home: Occurrence, name: str) -> None:
    """A name that is taken gives a mistake, or else draws a use to itself, or away."""
    path = ".".join((*home.keys[:-1], name))
    for unit, before in uses.items():
        analysis = workspace.analysis(unit)
        for error in analysis.errors:
            raise Mistake(f"That name would give a mistake: {error.message}")
        counts = [
            sum(one.role == "use" and one.path == p for one in found)
            for p, found in ((home.path, before), (path, analysis.occurrences))
        ]
        if counts[0] != counts[1] and not home.path.startswith(LOCAL):
            raise Mistake(
                f"`{name}` already means something where `{home.word}` is used. Choose another name."
            )
