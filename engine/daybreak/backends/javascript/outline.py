"""What a client knows of a program before it connects, as the module that client/outline.d.ts describes."""

from collections.abc import Iterator

from daybreak.backends.javascript import syntax
from daybreak.model.disclosure import Disclosure
from daybreak.model.program import VALUES, Runnable
from daybreak.model.types import Clock, Meter


def client_outline(program: Runnable) -> str:
    shown = Disclosure(program, is_for_client=True)
    parts = {
        "formulas": [[name, [*one.parameters]] for name, one in shown.formulas.items()],
        "moving": [
            [
                f"{kind.name}.{one.name}",
                "meter" if isinstance(one, Meter) else "ticking" if one.fires else "clock",
            ]
            for kind in program.holders
            for one in shown.members(kind)
            if isinstance(one, Clock | Meter)
        ],
        "renamed": [*_renamed(program, shown)],
    }
    return f"const outline = {syntax.record({name: _literal(part) for name, part in parts.items()})};"


def _renamed(program: Runnable, shown: Disclosure) -> Iterator[list[object]]:
    names = {
        VALUES: [*program.kinds, *shown.tables, *shown.formulas, *shown.params],
        "commands": [*shown.commands],
    }
    names |= {f"state.{kind.section}": [one.name for one in shown.members(kind)] for kind in program.holders}
    for name, table in shown.tables.items():
        names[f"tables.{name}.rows"] = shown.rows[name]
        names[f"tables.{name}.columns"] = [*program.columns.get(table, ())]
    for scope, renamed in program.renamed.items():
        if pairs := [[old, new] for old, new in renamed.items() if new in names.get(scope, ())]:
            yield [scope, pairs]


def _literal(data: object) -> str:
    return syntax.array(map(_literal, data)) if isinstance(data, list) else syntax.text(str(data))
