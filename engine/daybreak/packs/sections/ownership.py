"""The `ownership` section: the shared/per-player table."""

from daybreak.language.conversions import convert
from daybreak.language.program import Function
from daybreak.model import types
from daybreak.model.problems import Mistake, suggestion, unknown
from daybreak.model.types import Kind, ListOf, MapOf, Quantity, Sharing, Stored, Type
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.ruleset import OwnershipRow, SharedField
from daybreak.packs.sections.draft import Draft

WAYS = {"split": ("copy", "evenly", "first"), "merge": ("sum", "union", "max", "min", "first")}


def declare(d: Draft) -> None:
    taken: dict[Stored | Kind, str] = {}
    for name, entry in d.definitions("ownership"):
        sharing = Sharing(name.text, d.lazy(f"ownership.{name.text}", name, _condition, entry))
        d.vocabulary.sharing[name.text] = sharing
        for written in entry.scalars("of"):
            with d.problems.attempt(written.place, f"ownership.{name.text}"):
                covered = _covered(d, written)
                if covered in taken:
                    raise Mistake(f"`{written.text}` is already in the row `{taken[covered]}`.")
                taken[covered] = name.text
                if isinstance(covered, Stored):
                    covered.sharing = sharing


def build(d: Draft) -> None:
    for name, entry in d.definitions("ownership"):
        with d.compiling("ownership", name):
            sharing = d.vocabulary.sharing[name.text]
            written = entry.scalars("of") or [entry.required("of", "what the row covers")]
            covered = [_covered(d, item) for item in written]
            fields = [field for field in covered if isinstance(field, Stored)]
            _check_flippable(name.text, sharing, fields, entry)
            shared = [
                SharedField(field, _way(d, "split", field, entry), _way(d, "merge", field, entry))
                for field in fields
                if field.holder is d.vocabulary.player
            ]
            _check_way_names(entry, [one.field.name for one in shared])
            d.rules.ownership.append(
                OwnershipRow(sharing, shared, [k for k in covered if isinstance(k, Kind)])
            )


def _condition(d: Draft, label: str, entry: Entries) -> Function:
    compiler, written = d.compiler(label), entry.required("shared", "whether there is one for all")
    result = compiler.condition(written)
    compiler.forbid_drift(written)
    return d.finish(compiler, result)


def _covered(d: Draft, written: Scalar) -> Stored | Kind:
    vocabulary, (holder, _, name) = d.vocabulary, written.text.partition(".")
    kind = {"world": vocabulary.world, "player": vocabulary.player}.get(holder)
    if kind and isinstance(field := kind.members.get(name), Stored) and field.label != "player.online":
        return field
    if (kind := vocabulary.kinds.get(written.text)) and kind.holds_things:
        return kind
    options = [name for name, kind in vocabulary.kinds.items() if kind.holds_things]
    options += [field.label for field in vocabulary.player.stored + vocabulary.world.stored]
    options.remove("player.online")
    mistake = unknown("stored field or kind of thing", written.text, options, written.place)
    mistake.missing = written.text.rpartition(".")[2]
    raise mistake


def _check_flippable(name: str, sharing: Sharing, fields: list[Stored], entry: Entries) -> None:
    of_world = [field.label for field in fields if field.holder.name == "world"]
    if of_world and sharing.condition.get().result.constant is not True:
        raise Mistake(
            f"The row `{name}` cannot be flipped: it covers `{of_world[0]}`,"
            " and there is one world for all players.",
            entry.values["shared"].place,
            "Only a player's fields and kinds of things can be per player.",
        )


def _check_way_names(entry: Entries, fields: list[str]) -> None:
    for key in WAYS:
        if key in entry and not fields:
            raise Mistake(
                f"This row covers no player's field, so it has nothing to {key}.", entry.keys[key].place
            )
        for name, _ in entry.mapping(key).pairs():
            if name.text not in fields:
                raise unknown("field in this row", name.text, fields, name.place)


def _way(d: Draft, key: str, field: Stored, entry: Entries) -> str | Function:
    purpose = f"what happens to `{field.label}` when the row flips: {', '.join(WAYS[key])} or a formula"
    written = entry.mapping(key).scalar(field.name) or entry.required(key, purpose)
    type = field.slot.get().type
    if written.text in WAYS[key]:
        if not _suits(written.text, type):
            message = f"`{written.text}` cannot {key} `{field.label}`, which is {type.phrase}."
            raise Mistake(
                message, written.place, f"Each field can have its own way: `{key}: {{{field.name}: ...}}`."
            )
        return written.text
    if written.text.isidentifier() and written.text != "total" and not d.vocabulary.has_value(written.text):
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


def _custom_way(d: Draft, key: str, field: Stored, written: Scalar) -> Function:
    """An expression, or the name of a formula, over `total` and `player`, or over `amounts`."""
    assert field.sharing
    compiler, type = d.compiler(f"ownership.{field.sharing.name}"), field.slot.get().type
    wanted = {"total": type, "player": d.vocabulary.player} if key == "split" else {"amounts": ListOf(type)}
    given = [compiler.parameter(name, type) for name, type in wanted.items()]
    node, formula = compiler.turn_to(written, "value"), d.vocabulary.formulas.get(written.text)
    with compiler.at(node):
        if formula and (takes := list(formula.get().parameters.values())):
            if len(takes) > len(given):
                raise Mistake(f"A formula for `{key}` takes at most: {', '.join(wanted)}.")
            compiler.mention(f"formulas.{written.text}")
            arguments = [convert(compiler, code, type) for code, type in zip(given, takes, strict=False)]
            result = convert(compiler, compiler.call(formula.get(), *arguments), type)
        else:
            result = compiler.fit(node, type)
    compiler.forbid_chance(written)
    return d.finish(compiler, result, f"{key} {field.name}")
