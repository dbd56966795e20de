"""The `ownership` section: the shared/per-player table."""

from daybreak.language.conversions import convert
from daybreak.language.symbols import READ_BY_SHARING
from daybreak.model import types
from daybreak.model.ir import Function
from daybreak.model.problems import Mistake, suggestion, unknown
from daybreak.model.program import OwnershipRow, SharedField
from daybreak.model.types import Kind, ListOf, MapOf, Quantity, Settable, Sharing, Type
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.sections.draft import Context, Draft

WAYS = {"split": ("copy", "evenly", "first"), "merge": ("sum", "union", "max", "min", "first")}


def declare(d: Draft) -> None:
    taken: dict[Settable | Kind, str] = {}
    for name, entry in d.definitions("ownership"):
        sharing = d.declared.sharing[name.text] = Sharing(name.text)
        d.define(sharing.condition, name, _condition, entry)
        for written in entry.scalars("of"):
            with d.problems.attempt(written.place, f"ownership.{name.text}"):
                covered = _covered(d, written)
                if covered in taken:
                    raise Mistake(f"`{written.text}` is already in the row `{taken[covered]}`.")
                taken[covered] = name.text
                if isinstance(covered, Settable):
                    covered.sharing = sharing
    d.define(READ_BY_SHARING, d.tree.keys["state"], _reads)


def _reads(d: Context, _label: str) -> set[str]:
    rows = d.declared.sharing.values()
    return {read for row in rows for read in d.symbols.function(row.condition).traits.reads}


def build(d: Draft) -> list[OwnershipRow]:
    rows = d.definitions("ownership")
    return [
        row
        for name, entry in rows
        for row in d.build(f"ownership.{name.text}", name, _row, name.text, entry, part="row")
    ]


def _row(d: Context, _label: str, name: str, entry: Entries) -> OwnershipRow:
    sharing = d.declared.sharing[name]
    written = entry.scalars("of") or [entry.required("of", "what the row covers")]
    covered = [_covered(d, item) for item in written]
    fields = [field for field in covered if isinstance(field, Settable)]
    _check_flippable(d, sharing, fields, entry)
    shared = [
        SharedField(field, _way(d, "split", field, entry), _way(d, "merge", field, entry))
        for field in fields
        if field.holder is d.declared.player
    ]
    _check_way_names(d, entry, [one.field.name for one in shared])
    condition = d.symbols.function(sharing.condition)
    d.symbols.body_of(condition.name)
    forecasts = d.forecasts(
        condition, d.declared.world, entry.required("shared", "whether there is one for all")
    )
    return OwnershipRow(sharing, shared, [kind for kind in covered if isinstance(kind, Kind)], forecasts)


def _condition(d: Context, label: str, entry: Entries) -> Function:
    checker, written = d.checker(label), entry.required("shared", "whether there is one for all")
    result = checker.condition(written)
    checker.forbid_chance(written)
    return d.finish(checker, result)


def _covered(d: Context, written: Scalar) -> Settable | Kind:
    declared, (holder, _, name) = d.declared, written.text.partition(".")
    kind = {"world": declared.world, "player": declared.player}.get(holder)
    if kind and isinstance(field := declared.member(kind, name), Settable) and field.label != "player.online":
        d.refer(written, ".".join(field.keys))
        return field
    if (kind := declared.kinds.get(declared.current("state", written.text))) and kind.holds_things:
        d.refer(written, f"state.{kind.name}")
        return kind
    options = [name for name, kind in declared.kinds.items() if kind.holds_things]
    options += [field.label for field in declared.player.settable + declared.world.settable]
    options.remove("player.online")
    mistake = unknown("stored field or kind of thing", written.text, options, written.place)
    mistake.missing = written.text.rpartition(".")[2]
    mistake.options = [
        option.removeprefix(f"{holder}.") for option in options if not name or option.startswith(f"{holder}.")
    ]
    raise mistake


def _check_flippable(d: Context, sharing: Sharing, fields: list[Settable], entry: Entries) -> None:
    of_world = [field.label for field in fields if field.holder.name == "world"]
    if of_world and d.symbols.function(sharing.condition).result.constant is not True:
        raise Mistake(
            f"The row `{sharing.name}` cannot be flipped: it covers `{of_world[0]}`,"
            " and there is one world for all players.",
            entry.values["shared"].place,
            "Only a player's fields and kinds of things can be per player.",
        )


def _check_way_names(d: Context, entry: Entries, fields: list[str]) -> None:
    for key in WAYS:
        if key in entry and not fields:
            raise Mistake(
                f"This row covers no player's field, so it has nothing to {key}.", entry.keys[key].place
            )
        for name, _ in entry.mapping(key).pairs():
            if (field := d.declared.current("state.player", name.text)) not in fields:
                raise unknown("field in this row", name.text, fields, name.place)
            d.refer(name, ".".join(d.declared.player.members[field].keys))


def _way(d: Context, key: str, field: Settable, entry: Entries) -> str | Function:
    purpose = f"what happens to `{field.label}` when the row flips: {', '.join(WAYS[key])} or a formula"
    own = map(entry.mapping(key).scalar, [field.name, *d.declared.former("state.player", field.name)])
    written = next(filter(None, own), None) or entry.required(key, purpose)
    type = d.symbols.type_of(field)
    if written.text in WAYS[key]:
        if not _suits(written.text, type):
            message = f"`{written.text}` cannot {key} `{field.label}`, which is {type.phrase}."
            raise Mistake(
                message, written.place, f"Each field can have its own way: `{key}: {{{field.name}: ...}}`."
            )
        return written.text
    if written.text.isidentifier() and written.text != "total" and not d.declared.has_value(written.text):
        raise Mistake(
            f"`{written.text}` is no way to {key}.{suggestion(written.text, WAYS[key])}", written.place
        )
    return _custom_way(d, key, field, written)


def _suits(way: str, type: Type) -> bool:
    if isinstance(type, MapOf) and way not in ("copy", "first"):
        return _suits(way, type.item)
    if way == "union":
        return isinstance(type, ListOf)
    if way in ("evenly", "sum"):
        return isinstance(type, Quantity) and type.unit != "time"
    return way in ("copy", "first") or isinstance(type, Quantity) or type is types.SWITCH


def _custom_way(d: Context, key: str, field: Settable, written: Scalar) -> Function:
    """An expression, or the name of a formula, over `total` and `player`, or over `amounts`."""
    assert field.sharing
    checker, type = d.checker(f"ownership.{field.sharing.name}"), d.symbols.type_of(field)
    wanted = {"total": type, "player": d.declared.player} if key == "split" else {"amounts": ListOf(type)}
    given = [checker.parameter(name, type) for name, type in wanted.items()]
    node, name = checker.turn_to(written, "value"), d.declared.current("formulas", written.text)
    is_formula = d.declared.sections.get(name) == "formulas"
    with checker.at(node):
        formula = d.symbols.function(f"formulas.{name}") if is_formula else None
        if formula and (takes := list(formula.parameters.values())):
            if len(takes) > len(given):
                raise Mistake(f"A formula for `{key}` takes at most: {', '.join(wanted)}.")
            checker.mention(f"formulas.{name}")
            checker.refer(node, f"formulas.{name}")
            arguments = [convert(checker, code, type) for code, type in zip(given, takes, strict=False)]
            result = convert(checker, checker.call(formula, *arguments), type)
        else:
            result = checker.fit(node, type)
    checker.forbid_chance(written)
    return d.finish(checker, result, f"{key} {field.name}")
