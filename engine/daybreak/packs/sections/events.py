"""The `events` section. Each event becomes a function that works out its fields and message and queues it."""

from dataclasses import replace

from daybreak.language import numbers
from daybreak.language.checker import Checker
from daybreak.model import types
from daybreak.model.ir import Code, Function
from daybreak.model.problems import Mistake
from daybreak.model.types import EventType, ListOf, Type
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.sections import settings
from daybreak.packs.sections.draft import Context, Draft


def declare(d: Draft) -> None:
    for name, entry in d.definitions("events"):
        event = d.declared.events[name.text] = EventType(name.text)
        for field, declaration in d.well_named(entry.definitions("fields")):
            label, path = f"events.{name.text}.{field.text}", event.path_of(field.text)
            event.fields[field.text] = types.NOTHING  # until the load has worked it out
            if "is" in declaration:
                d.define(label, field, _computed, name.text, declaration)
                d.define(f"the type of {label}", field, _result_type, label, key=path)
            else:
                event.given.append(field.text)
                d.define(label, field, settings.type_of, declaration, "type", key=path)
        if quiet := entry.values.get("quiet"):
            d.define(
                event.emitter, name, settings.read_value, quiet, types.SWITCH, key=f"{event.emitter} quiet"
            )
        d.define(event.emitter, name, _emitter, name.text, entry)


def check_fired_for(d: Context, event: EventType, holder: types.Kind, written: Scalar) -> None:
    """The engine can pass an event the one thing that it is about, and nothing else."""
    if [d.symbols.event_field(event, name) for name in event.given] not in ([], [holder]):
        offer = "no fields" if holder.name == "world" else f"one field, of type `{holder}`"
        message = f"`{event.name}` can be given only {offer} here. Work out any others with `is`."
        raise Mistake(message.replace("only no", "no"), written.place)


def _with_given_fields(d: Context, label: str, event: EventType) -> tuple[Checker, list[Code]]:
    checker = d.checker(label)
    return checker, [
        checker.parameter(name, d.symbols.event_field(event, name), defined_by=event.path_of(name))
        for name in event.given
    ]


def _computed(d: Context, label: str, event: str, entry: Entries) -> Function:
    checker, _ = _with_given_fields(d, label, d.declared.events[event])
    expression, written = entry.required("is", "what it comes to"), entry.scalar("type")
    result = checker.expression(expression, d.read_type(written) if written else None)
    result = numbers.shortened(checker, result)
    checker.forbid_chance(expression)
    return d.finish(checker, result)


def _result_type(d: Context, _label: str, function: str) -> Type:
    return d.symbols.function(function).type


def _emitter(d: Context, label: str, event_name: str, entry: Entries) -> Function:
    checker, given = _with_given_fields(d, label, event := d.declared.events[event_name])
    for name in event.fields:
        if name not in event.given:
            value = checker.call(d.symbols.function(f"{label}.{name}"), *given)
            checker.bind(name, replace(value, defined_by=event.path_of(name)))
    fields = [
        code and checker.spend_on(code, each=20) for code in map(checker.scope.variables.get, event.fields)
    ]
    message = audience = None
    if written := entry.scalar("message"):
        with d.problems.attempt(written.place, label):
            message = checker.hold(d.message(checker, written))
            checker.forbid_chance(written)
    if written := entry.scalar("seen_by"):
        audience = _audience(checker, written)
    checker.traits.cost += 100
    checker.do("queue", event, checker.op(types.INTERNAL, "tuple", *fields), message, audience)
    return d.finish(checker)


def _audience(checker: Checker, written: Scalar) -> Code | None:
    player = checker.declared.player
    nobody = checker.op(ListOf(player), "list")
    if written.text in ("all", "game"):
        return None if written.text == "all" else nobody
    who = checker.hold(checker.expression(written))
    checker.forbid_chance(written)
    if types.present(who.type) is player:
        return checker.choice(
            nobody.type, checker.test("is_none", who), nobody, checker.op(nobody.type, "list", who)
        )
    if who.type != ListOf(player):
        message = (
            f"`seen_by` takes `all`, `game`, a player or a list of players, and this is {who.type.phrase}."
        )
        raise Mistake(message, written.place)
    return who
