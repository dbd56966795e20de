"""The `state` section: fields on the world, on players and on kinds of things."""

from typing import Any

from daybreak.language.checker import forbid_chance
from daybreak.model import types, values
from daybreak.model.ir import Function
from daybreak.model.names import name_fault
from daybreak.model.problems import Mistake
from daybreak.model.types import Derived, EventType, Kind, ListOf, MapOf, Slot, Stored, Type
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.sections import settings
from daybreak.packs.sections.draft import Context, Draft


def declare(d: Draft) -> None:
    declared = d.declared
    for name, entry in d.definitions("state"):
        kind = {"world": declared.world, "player": declared.player}.get(name.text)
        if name.text == "players":
            d.problems.error("A player's fields go under `player`.", name.place)
        elif kind or d.claim(name, "state"):
            _declare_fields(d, kind or _declare_kind(d, name, entry), entry)
    _check_singulars(d)


def _declare_kind(d: Draft, name: Scalar, entry: Entries) -> Kind:
    kind = d.declared.kinds[name.text] = Kind(name.text, entry.text("each", name.text))
    kind.members["owner"] = Stored(kind, "owner", "all")
    d.define(f"state.{kind.name}.owner", name, lambda d, _label: Slot(types.Maybe(d.declared.player), None))
    return kind


def _declare_fields(d: Draft, kind: Kind, entry: Entries) -> None:
    for name, field in d.well_named(entry.pairs()):
        if isinstance(field, Entries) and not (name.text == "was" and d.declared.former("state", kind.name)):
            seen_by, is_derived = field.text("seen_by", "all"), "is" in field
            member = (
                Derived(kind, name.text, seen_by, "seen_by" in field)
                if is_derived
                else Stored(kind, name.text, seen_by)
            )
            d.add_member(member, name)
            d.define(f"state.{member.label}", name, _derived if is_derived else _stored, kind.name, field)


def _check_singulars(d: Draft) -> None:
    """`each` names a type, and no two types may share a name."""
    taken = {*types.BASIC, "decimal", "player", "command", "command_tag"}
    for name, entry in [*d.tree.definitions("tables"), *d.tree.definitions("state")]:
        each = entry.scalar("each") or name
        if name.text in ("world", "player"):
            if "each" in entry:
                d.problems.error("Only a kind of thing has an `each`.", each.place)
        elif each.text in taken:
            d.problems.error(f"`{each.text}` is already the name of a type.", each.place)
        elif each is not name and (fault := name_fault(each.text)):
            d.problems.error(fault, each.place)
        taken |= {each.text, name.text}


def _stored(d: Context, label: str, kind: str, entry: Entries) -> Slot:
    slot = settings.read_slot(d, label, entry, "start")
    if _pins_a_thing(slot.type):
        raise Mistake(
            f"A thing can be removed, so a field that holds one needs the type `{slot.type} or none`."
        )
    if event := _event_about_a_thing(d, slot.type):
        raise Mistake(
            f"A field cannot keep `{event}`, since that names a thing, which can be removed.",
            None,
            "Keep an event that gives the thing's id as text.",
        )
    if slot.start is not types.REQUIRED and values.out_of_bounds(slot, slot.start):
        slot = Slot(slot.type, types.REQUIRED, slot.least, slot.most)
    if slot.start is types.REQUIRED and not d.kind(kind).holds_things:
        raise Mistake(
            f"This field needs a `start:` value, or the type `{slot.type} or none`.", missing="start:"
        )
    return slot


def _pins_a_thing(type: Type) -> bool:
    can_forget = isinstance(type, types.Maybe | ListOf | MapOf)
    return not can_forget and any(isinstance(o, Kind) and o.holds_things for o in types.options(type))


def _event_about_a_thing(d: Context, type: Type) -> EventType | None:
    for event in (part for part in types.parts(type) if isinstance(part, EventType)):
        for field in (d.symbols.event_field(event, name) for name in event.fields):
            if any(isinstance(part, Kind) and part.holds_things for part in types.parts(field)):
                return event
    return None


def _derived(d: Context, label: str, kind: str, entry: Entries, *use: Any) -> Function:
    for key in ("start", "min", "max"):
        if key in entry:
            raise Mistake(f"A field with `is` is worked out, so it has no `{key}`.", entry.keys[key].place)
    checker = d.checker(label)
    checker.parameter(d.kind(kind).each if kind != "world" else "the world", d.kind(kind))
    function = d.formula(checker, entry, *use)
    forbid_chance(function.traits, entry.required("is", "what it comes to"))
    return function
