"""The `events` section. Each event becomes a function that works out its fields and message and queues it."""

from dataclasses import replace
from typing import Any

from daybreak.language.compiler import Compiler
from daybreak.language.conversions import convert
from daybreak.language.program import Code, Function
from daybreak.model import types
from daybreak.model.problems import Mistake
from daybreak.model.types import EventType, ListOf, Type
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.sections import settings
from daybreak.packs.sections.draft import Draft


def declare(d: Draft) -> None:
    for name, entry in d.definitions("events"):
        event = d.vocabulary.events[name.text] = EventType(name.text)
        computed: dict[str, Any] = {}
        for field, declaration in d.well_named(entry.definitions("fields")):
            label = f"events.{name.text}.{field.text}"
            if "is" in declaration:
                function = computed[field.text] = d.lazy(label, field, _computed, event, declaration)
                event.fields[field.text] = d.lazy(f"the type of {label}", field, _result_type, function)
            else:
                event.given.append(field.text)
                event.fields[field.text] = d.lazy(label, field, settings.type_of, declaration, "type")
        event.emitter = d.lazy(f"events.{name.text}", name, _emitter, event, entry, computed)


def check_fired_for(event: EventType, holder: types.Kind, written: Scalar) -> None:
    """The engine can pass an event the one thing that it is about, and nothing else."""
    if [event.fields[name].get() for name in event.given] not in ([], [holder]):
        offer = "no fields" if holder.name == "world" else f"one field, of type `{holder}`"
        message = f"`{event.name}` can be given only {offer} here. Work out any others with `is`."
        raise Mistake(message.replace("only no", "no"), written.place)


def _with_given_fields(d: Draft, label: str, event: EventType) -> tuple[Compiler, list[Code]]:
    compiler = d.compiler(label)
    return compiler, [
        compiler.parameter(name, event.fields[name].get(), defined_by=event.path_of(name))
        for name in event.given
    ]


def _computed(d: Draft, label: str, event: EventType, entry: Entries) -> Function:
    compiler, _ = _with_given_fields(d, label, event)
    expression, written = entry.required("is", "what it comes to"), entry.scalar("type")
    result = compiler.expression(expression, d.vocabulary.read_type(written) if written else None)
    compiler.forbid_chance(expression)
    return d.finish(compiler, result)


def _result_type(_d: Draft, _label: str, function: Any) -> Type:
    type: Type = function.get().type
    return type


def _emitter(d: Draft, label: str, event: EventType, entry: Entries, computed: dict[str, Any]) -> Function:
    event.quiet = "quiet" in entry and settings.read_value(d, label, entry.values["quiet"], types.SWITCH)
    compiler, given = _with_given_fields(d, label, event)
    for name, function in computed.items():
        compiler.bind(name, replace(compiler.call(function.get(), *given), defined_by=event.path_of(name)))
    fields = [
        code and compiler.spend_on(code, each=20) for code in map(compiler.scope.variables.get, event.fields)
    ]
    message = audience = None
    if written := entry.scalar("message"):
        with d.problems.attempt(written.place, label):
            message = compiler.hold(d.message(compiler, written))
            compiler.forbid_chance(written)
    if written := entry.scalar("seen_by"):
        audience = _audience(compiler, written)
    compiler.traits.cost += 100
    compiler.emit("pending.append(Event({}, {}, {}, {}))", compiler.embed(event), fields, message, audience)
    return d.finish(compiler)


def _audience(compiler: Compiler, written: Scalar) -> Any:
    if written.text in ("all", "game"):
        return None if written.text == "all" else compiler.py("[]")
    who, player = compiler.hold(compiler.expression(written)), compiler.vocabulary.player
    compiler.forbid_chance(written)
    if types.present(who.type) is player:
        return compiler.py("[] if {0} is None else [{0}]", who)
    if who.type != ListOf(player):
        message = (
            f"`seen_by` takes `all`, `game`, a player or a list of players, and this is {who.type.phrase}."
        )
        raise Mistake(message, written.place)
    return convert(compiler, who, ListOf(player))
