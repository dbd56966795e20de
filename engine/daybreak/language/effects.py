"""Effects: the statements that change a world. Every write puts the old value in the undo log first."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from daybreak.language import containers, library, names, numbers, operators
from daybreak.language.builder import Builder
from daybreak.language.conversions import constant, convert, empty_of, pair_of
from daybreak.model import ir, operations, syntax, types, values
from daybreak.model.ir import VARIES, Code
from daybreak.model.problems import Mistake, unknown
from daybreak.model.types import Clock, Kind, MapOf, Member, Meter, Quantity, Settable, Stored, Type


@dataclass(frozen=True)
class _Target:
    type: Type
    read: Callable[[], Code]
    write: Callable[[Code], None]


_OPENING_WORDS = ["let", "emit", "create", "remove", "restart", "checkpoint"]
_OPENING_WORDS_OF_A_STEP = ["expect", "refuse", "wait"]


def assign(b: Builder, node: syntax.Assign) -> None:
    if isinstance(node.target, syntax.Field):
        record, member = _resolve(b, node.target)
        if isinstance(member, Clock):
            _add_to_clock(b, node, record, member)
            return
        target = _field_target(b, node.target, record, member)
    else:
        target = _target(b, node.target)
    if node.operator == "=":
        value = b.value(node.value, target.type)
        if value.type is types.NONE or isinstance(value.type, types.Maybe):
            b.doubt(b.subject(node.target))
    else:
        old = names.narrow(b, node.target, target.read())
        value = operators.combine(b, old, node.operator[0], node.value)
    with b.at(node.value):
        value = convert(b, value, target.type)
    # Counting by a written number cannot outgrow the limit in any lifetime.
    counts = (
        node.operator in ("+=", "-=") and isinstance(node.value, syntax.Number) and node.value.value < 1e9
    )
    target.write(value if counts else storable(b, value))


def _resolve(b: Builder, node: syntax.Field) -> tuple[Code, Member | None]:
    record = b.hold(b.value(node.base))
    if isinstance(record.type, types.Table | types.EventType):
        raise Mistake(f"`{b.quote(node)}` is fixed: only fields under `state` change in play.", b.place(node))
    return record, names.member(b, record, node)


def _target(b: Builder, node: syntax.Node) -> _Target:
    if isinstance(node, syntax.Field):
        return _field_target(b, node, *_resolve(b, node))
    if isinstance(node, syntax.Index) and not isinstance(node.base, syntax.Name):
        return _entry_target(b, node, _target(b, node.base))
    b.value(node)  # so that a misspelt name is reported as one
    message = f"`{b.quote(node)}` cannot be set: only fields under `state` change in play."
    raise Mistake(message, b.place(node))


def _field_target(b: Builder, node: syntax.Field, record: Code, member: Member | None) -> _Target:
    if not isinstance(member, Settable):
        why = "is worked out from other fields" if member else "never changes"
        raise Mistake(f"`{b.quote(node)}` {why}, so it cannot be set.", b.place(node))
    if member.label == "player.online":
        raise Mistake("Only `join()` and `leave()` change who is online.", b.place(node))
    field = member
    return _Target(
        b.symbols.type_of(field),
        lambda: names.read(b, record, field),
        lambda value: write(b, record, field, value),
    )


def _entry_target(b: Builder, node: syntax.Index, whole: _Target) -> _Target:
    type = whole.type
    if not isinstance(type, MapOf):
        raise Mistake(
            f"Only a map's entries can be set one by one, and this is {type.phrase}.", b.place(node)
        )
    key, entries = b.hold(b.fit(node.key, type.key)), b.hold(whole.read())

    def write_entry(item: Code) -> None:
        b.spend(5, entries)
        whole.write(b.op(type, "with_item", entries, key, item, empty_of(b, type.item)))

    return _Target(type.item, lambda: containers.map_item(b, node, entries, key), write_entry)


def storable(b: Builder, value: Code) -> Code:
    value = numbers.shortened(b, b.spend_on(value, each=20))
    can_go_wrong = (
        isinstance(p, Quantity) or (isinstance(p, Kind) and p.holds_things) for p in types.parts(value.type)
    )
    if not any(can_go_wrong) or value.constant is not VARIES:
        return value
    b.do("storable", value := b.hold(value))
    return value


def _within_bounds(b: Builder, field: Settable, value: Code) -> Code:
    return check_bounds(b, field.label, b.symbols.type_of(field), b.symbols.range_of(field), value)


def check_bounds(b: Builder, label: str, type: Type, bounds: tuple[Any, Any], value: Code) -> Code:
    value = b.hold(value)
    for bound, test, word in zip(bounds, ("less", "greater"), ("below", "above"), strict=True):
        if bound is not None:
            is_past = b.test(test, value, b.literal(bound, type))
            if isinstance(value.type, types.Maybe):
                is_past = b.choice(types.SWITCH, b.test("is_none", value), False, is_past)
            with b.only_if(is_past):
                limit = values.write(bound, type)
                b.do(
                    "fail",
                    containers.joined(b, [f"`{label}` cannot go {word} {limit}, to ", value, "."]),
                )
    return value


def write(b: Builder, record: Code, field: Settable, value: Code) -> None:
    """A shared field is kept on every player, so that reading one never costs a look at the table."""

    def write_to(record: Code) -> None:
        b.add(ir.Write(b.operand(record), field.attribute, b.operand(value), b.site))

    b.mention(f"state.{field.label}", "writes")
    value, sharing, player = _within_bounds(b, field, value), field.sharing, b.declared.player
    record = b.hold(record)
    b.traits.cost += 25
    if isinstance(field, Meter):
        b.do("set_meter", field, record, value)
    elif sharing and not b.symbols.is_never_shared(sharing) and field.holder is player:
        everyone = b.op(MapOf(types.TEXT, player), "records", player)
        b.spend(25, everyone)
        with (
            b.only_if(b.read(types.SWITCH, b.world(), sharing.flag)),
            b.for_each(b.op(types.ListOf(player), "values", everyone), player) as one,
        ):
            write_to(one)
        with b.otherwise():
            write_to(record)
    else:
        write_to(record)
    if b.symbols.decides_sharing(field.attribute):
        b.do("review_ownership")


def _add_to_clock(b: Builder, node: syntax.Assign, record: Code, clock: Clock) -> None:
    if node.operator != "+=":
        raise Mistake("A clock only goes forward. Add to it with `+=`, or `restart` its progress.")
    b.mention(f"state.{clock.label}", "writes")
    b.traits.cost += 100
    gain = storable(b, b.fit(node.value, types.WHOLE))
    b.do("add_to_clock", clock, record, gain)


def restart(b: Builder, node: syntax.Restart) -> None:
    record, member = _resolve(b, node.target) if isinstance(node.target, syntax.Field) else (b.none(), None)
    if isinstance(member, Clock):
        b.mention(f"state.{member.label}", "writes")
        b.do("restart_clock", member, record)
    elif isinstance(member, Stored) and member.is_tally:
        write(b, record, member, constant(b, 0, b.symbols.type_of(member)))
    else:
        raise Mistake("Only a clock or a tally can be restarted, as in `restart world.my_clock`.")


def let(b: Builder, node: syntax.Let) -> None:
    value = None
    try:
        value = b.value(node.value)
    finally:  # a broken name is still a name, or each use of it would be reported too
        b.bind(node.name.text, value and value.named(), b.place(node.name))


def emit(b: Builder, node: syntax.Emit) -> None:
    event = names.event_called(b.declared, node.event.text, b.place(node.event))
    b.mention(f"events.{event.name}", "emits")
    b.refer(node.event, event.emitter)
    wanted = {name: b.symbols.event_field(event, name) for name in event.given}
    given = library.arguments(b, event.name, wanted, node.arguments)
    b.call(b.symbols.function(event.emitter), *given)


def create(b: Builder, node: syntax.Create) -> None:
    kinds = {name: kind for name, kind in b.declared.kinds.items() if kind.holds_things}
    kind = kinds.get(b.declared.current("state", node.kind.text))
    if kind is None:
        raise unknown("kind of thing", node.kind.text, kinds, b.place(node.kind))
    b.mention(f"state.{kind.name}", "creates")
    b.refer(node.kind, f"state.{kind.name}")
    id = b.fit(node.id, types.TEXT) if node.id else None
    fields, given = {field.name: field for field in kind.settable}, {}
    for word, value in node.fields:
        if (name := b.declared.current(f"state.{kind.name}", word.text)) not in fields:
            raise unknown(f"stored field of {kind.phrase}", word.text, fields, b.place(word))
        if (field := fields[name]) in given:
            raise Mistake(f"`{word.text}` is given twice.", b.place(word))
        b.mention(f"state.{field.label}", "writes")
        b.refer(word, ".".join(field.keys))
        given[field] = _within_bounds(b, field, storable(b, b.fit(value, b.symbols.type_of(field))))
    starts = {field: b.symbols.slot(field).start for field in fields.values() if field not in given}
    for field, start in starts.items():
        if start is types.REQUIRED:
            raise Mistake(f"A new {kind} needs its `{field.name}`: add `with {field.name} = ...`.")
    b.traits.cost += 200 + 10 * len(kind.members)
    b.pay(100 * len(kind.members))
    if weight := sum(map(operations.weight, starts.values())):
        b.spend(weight)
    pairs = [pair_of(b, field.attribute, given[field]) for field in given if isinstance(field, Stored)]
    thing = b.start(b.op(kind, "create", kind, id, b.op(types.INTERNAL, "tuple", *pairs)))
    for meter in (field for field in given if isinstance(field, Meter)):
        b.do("set_meter", meter, thing, given[meter])
    if node.name:
        b.bind(node.name.text, thing, b.place(node.name))


def remove(b: Builder, node: syntax.Remove) -> None:
    thing = b.value(node.thing)
    if not isinstance(thing.type, Kind) or not thing.type.holds_things:
        raise Mistake(f"Only a thing can be removed, and this is {thing.type.phrase}.", b.place(node.thing))
    b.mention(f"state.{thing.type.name}", "removes")
    b.traits.cost += 20
    b.removed.append(thing)
    b.traits.removes.add(thing.type)
    b.do("remove", thing)


def checkpoint(b: Builder, _node: syntax.Checkpoint) -> None:
    b.do("checkpoint")


def run(b: Builder, node: syntax.Run) -> None:
    word, declared = b.declared.current("procedures", node.procedure.text), b.declared
    if word not in declared.procedures:
        mistake = names.no_such("procedure", word, list(declared.procedures))
        mistake.place = b.place(node.procedure)
        mistake.options += _OPENING_WORDS + _OPENING_WORDS_OF_A_STEP * (b.scope.cast is not None)
        if word in declared.events:
            mistake.notes = (f"To make the event happen, write `emit {b.quote(node)}`.",)
        elif word in declared.tables["commands"].rows and b.scope.cast:
            mistake.notes = (f"To send the command, say who does: `{b.scope.cast[0]}.{b.quote(node)}`.",)
        elif word in declared.sections or word in library.BUILTINS:
            mistake.notes = (f"`{word}` gives a value, and changes nothing. Put that value in a field.",)
        raise mistake
    b.refer(node.procedure, f"procedures.{word}")
    procedure = b.symbols.function(declared.procedures[word])
    b.mention(procedure.name, "runs")
    b.call(procedure, *library.arguments(b, word, procedure.parameters, node.arguments))
    b.removed += [b.literal(None, kind) for kind in procedure.traits.removes]
