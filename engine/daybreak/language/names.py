"""What a word means: a variable, a row, a param, a formula, or a field of something."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from daybreak.language import calendar, numbers
from daybreak.language.builder import Builder
from daybreak.language.conversions import constant, drops_zeros, unless_none
from daybreak.language.typos import advice_on_quotes
from daybreak.model import limits, literals, syntax, types
from daybreak.model.calendar import REAL
from daybreak.model.ir import VARIES, Code, Function
from daybreak.model.names import RESERVED
from daybreak.model.problems import AlreadyReported, Mistake, nearest, unknown
from daybreak.model.program import VALUES, Declarations
from daybreak.model.source import Place, Snippet
from daybreak.model.types import (
    Clock,
    Derived,
    EventType,
    Kind,
    ListOf,
    Member,
    Meter,
    Row,
    Stored,
    Table,
    Type,
)

_PYTHON_NAMES = {"eval", "exec", "open", "print", "getattr", "globals", "os", "sys", "self"}
_UNIT = re.compile("(second|sec|minute|min|hour|day)s?")


def name(b: Builder, node: syntax.Name, expected: Type | None) -> Code:
    """A name from a later pack counts only where the word would otherwise mean nothing."""
    if node.text == "inherited":
        return _inherited(b, node, expected)
    code = _meaning(b, node, expected, b.knows) or _meaning(b, node, expected, lambda _path: True)
    if code is None:
        raise _meaningless(b, node.text, expected)
    return narrow(b, node, code)


def number(b: Builder, node: syntax.Number, expected: Type | None) -> Code:
    """Where a row is expected, it may be the name of one."""
    for table in _expected_tables(expected):
        if row := b.declared.row(table, b.quote(node)):
            return _row(b, node, row)
        if any(name.isdigit() for name in table.rows):
            raise unknown(str(table), b.quote(node), table.rows)
    return numbers.exact(b, node.value, whole=node.whole)


def is_bare(b: Builder, node: syntax.Node) -> bool:
    """Whether this can only be read with the help of the type that is expected."""
    if isinstance(node, syntax.List):
        return all(is_bare(b, item) for item in node.items)
    if not isinstance(node, syntax.Name):
        return isinstance(node, syntax.Number) and bool(b.declared.rows_called(str(node.value)))
    word, path = node.text, b.declared.path_of(node.text)
    if (
        word in b.scope.variables
        or word in (b.scope.cast or ())
        or word in RESERVED
        or _renamed_field(b, word)
    ):
        return False
    return not path or (not b.knows(path) and any(b.knows(row.path) for row in b.declared.rows_called(word)))


def use(b: Builder, node: syntax.Node, formula: Function, expected: Type | None, *arguments: Code) -> Code:
    """The value of a formula or a worked-out field, which means here what its text would."""
    context = expected if expected and drops_zeros(formula.type, expected) else None
    if context or b.may_be_missing is node:
        formula = b.symbols.function(formula.name, context, b.may_be_missing is node)
    result = formula.result
    if arguments:
        return Code(b.call(formula, *arguments).node, result.type, is_range=result.is_range)
    if result.constant is VARIES:
        return replace(result, node=b.call(formula).node, defined_by="")
    if b.is_traced:  # for the sake of its parts
        b.call(formula)
    b.traits.is_long |= formula.traits.is_long
    return replace(constant(b, result.constant, result.type), is_range=result.is_range)


def reach_into(b: Builder, node: syntax.Field | syntax.Index, take: Callable[[Code], Code]) -> Code:
    """A field or an entry of something. Before `otherwise`, what is missing has none of either."""
    base = b.part_of(node, node.base)
    return unless_none(b, base, take, b.none()) if b.may_be_missing is node else take(base)


def narrow(b: Builder, node: syntax.Node, code: Code) -> Code:
    """Drop `or none` from something that a condition has shown to be there."""
    if not isinstance(code.type, types.Maybe) or b.subject(node) not in b.scope.present:
        return code
    if b.may_be_missing is node:
        return code
    held = b.hold(code)
    # An effect may have emptied it since the condition was read.
    b.fail_if(b.test("is_none", held), f"`{b.quote(node)}` has become none.")
    return Code(held.node, code.type.inner)


def no_such(what: str, word: str, valid: list[str]) -> Mistake:
    if word in _PYTHON_NAMES:
        return Mistake(f"There is no {what} called `{word}`. Rules are not Python and cannot reach it.")
    return unknown(what, word, valid)


def _expected_tables(expected: Type | None) -> list[Table]:
    return [option for option in types.options(expected or types.NONE) if isinstance(option, Table)]


def _meaning(
    b: Builder, node: syntax.Name, expected: Type | None, knows: Callable[[str], bool]
) -> Code | None:
    word = node.text
    rows = [
        row
        for table in _expected_tables(expected)
        if (row := b.declared.row(table, word)) and knows(row.path)
    ]
    code = _variable(b, word) or _renamed_field(b, word)
    code = code if code and (not code.defined_by or knows(code.defined_by)) else None
    if rows and not (code and expected and types.join(code.type, expected)):
        return _row(b, node, rows[0])
    if code:
        is_cast = word in (b.scope.cast or ())
        b.refer(node, f"players.{word}" if is_cast else code.defined_by or b.homes.get(word, ""), code.type)
        return code
    if (path := b.declared.path_of(word)) and knows(path):
        return _global(b, node, expected)
    return _keyword(b, word, expected) or _only_row(b, node, expected, knows)


def _row(b: Builder, node: syntax.Node, row: Row) -> Code:
    b.refer(node, row.path)
    return constant(b, row, row.type)


def _variable(b: Builder, word: str) -> Code | None:
    if name := cast_name(b, word):
        player = b.start(_player_called(b, name))
        with b.only_if(b.test("is_none", player)):
            b.do("fail", b.op(types.TEXT, "join", name, " has not joined yet."))
        return Code(player.node, b.declared.player)
    if word in b.scope.variables and not b.scope.variables[word]:
        raise AlreadyReported
    return b.scope.variables.get(word)


def _player_called(b: Builder, name: Code | None) -> Code:
    return b.op(types.Maybe(b.declared.player), "get", b.everyone(b.declared.player), name, None)


def has_joined(b: Builder, word: str) -> Code:
    return b.test("not", b.test("is_none", _player_called(b, cast_name(b, word))))


def _renamed_field(b: Builder, word: str) -> Code | None:
    """An event's fields are variables, in its own texts and in the rules that hear it."""
    for name, code in b.scope.variables.items() if b.declared.renamed else ():
        if code and code.defined_by and b.declared.current(code.defined_by.rpartition(".")[0], word) == name:
            return code
    return None


def cast_name(b: Builder, word: str) -> Code | None:
    """The name of the scenario's player that this word stands for, if it does."""
    if word in b.scope.variables:
        code = b.scope.variables[word]
        return Code(code.node, types.TEXT) if code and code.type is types.CAST else None
    return b.literal(word, types.TEXT) if word in (b.scope.cast or ()) else None


def _global(b: Builder, node: syntax.Name, expected: Type | None) -> Code:
    declared, word = b.declared, b.declared.current(VALUES, node.text)
    b.refer(node, declared.path_of(word) or "")
    if declared.sections.get(word) == "params":
        b.mention(f"params.{word}")
        param = b.symbols.param(word)
        return constant(b, param.value, param.type)
    if declared.sections.get(word) == "formulas":
        b.mention(f"formulas.{word}")
        formula = b.symbols.function(f"formulas.{word}")
        if formula.parameters:
            raise Mistake(f"`{word}` needs its arguments: `{word}({', '.join(formula.parameters)})`.")
        return use(b, node, formula, expected)
    if kind := declared.kinds.get(word):
        b.mention(f"state.{kind.section}")
        return replace(b.all_of(kind), collection=kind)
    b.mention(f"tables.{word}")
    table = declared.tables[word]
    return replace(constant(b, table.in_order, ListOf(table)), collection=table)


def _keyword(b: Builder, word: str, expected: Type | None) -> Code | None:
    if word == "world":
        b.traits.reads.add(b.declared.world.exists)
        return b.world()
    if word == "now":
        b.traits.flowing.add("now")
        return b.read(types.MILLISECONDS, b.world(), "now")
    if (word := word.lower()) == "none":
        return b.none()
    if word in ("true", "false") or (word in literals.SWITCH_WORDS and expected is types.SWITCH):
        return constant(b, literals.SWITCH_WORDS[word], types.SWITCH)
    return None


def _only_row(
    b: Builder, node: syntax.Name, expected: Type | None, knows: Callable[[str], bool]
) -> Code | None:
    rows = [row for row in b.declared.rows_called(node.text) if knows(row.path)]
    if len(rows) == 1 and expected is not types.TEXT and not _expected_tables(expected):
        return _row(b, node, rows[0])
    return None


def _meaningless(b: Builder, word: str, expected: Type | None) -> Mistake:
    others = [*b.scope.variables, *(b.scope.cast or ()), *b.declared.value_names(), "world", "now"]
    if wanted := _expected_tables(expected):
        if _resembles(word, others, wanted):
            return unknown("name", word, others)
        mistake = unknown(
            " or ".join(map(str, wanted)), word, [row for table in wanted for row in table.rows]
        )
        mistake.options += others
        return mistake
    if holders := [kind for kind in b.declared.holders if word in kind.members]:
        return Mistake(f"`{word}` is a field. Say whose: `{holders[0].each}.{word}`.")
    if len(rows := b.declared.rows_called(word)) > 1 and expected is None:
        ways = " or ".join(f'`{row.type.name}["{word}"]`' for row in rows)
        return Mistake(f"`{word}` is a row of more than one table. Write {ways}.")
    if word == REAL and expected is not types.TEXT:
        return Mistake("`real` is the real calendar. Say which part of it, as in `real.hour`.")
    mistake = no_such("name", word, others)
    if (
        b.scope.snippet
        and re.fullmatch(r"[\w-]+", b.scope.snippet.text)
        and (advice := advice_on_quotes(b.scope.snippet))
    ):
        mistake.notes = tuple(advice)
    elif isinstance(expected, types.Quantity) and expected.unit == "duration" and _UNIT.fullmatch(word):
        mistake = Mistake(f"`{word}` is no duration. Real time is written like 1s, 1m, 1h or 1d.")
    elif expected is types.TEXT:
        mistake.notes = (f'If it is meant as text, put it in quotes: "{word}".',)
    return mistake


def _resembles(word: str, others: list[str], wanted: list[Table]) -> bool:
    return nearest(word, [*others, *(row for table in wanted for row in table.rows)], 0.75) in others


def _inherited(b: Builder, node: syntax.Name, expected: Type | None) -> Code:
    assert b.scope.snippet
    old = b.scope.snippet.inherited
    if old is None and b.scope.inherits is None:
        raise Mistake("`inherited` stands for what a `change` replaces, and this replaces nothing.")
    if old is None:
        old = Snippet(b.scope.inherits or "", b.place(node))
    is_message = expected is types.TEXT and b.scope.inherits == ""
    with b.into(b.body):
        return b.part_of(
            node, b.turn_to(old, "message" if is_message else "value", b.scope.inherits), expected
        )


def field(b: Builder, node: syntax.Field, expected: Type | None) -> Code:
    if isinstance(node.base, syntax.Name) and node.base.text == "log":
        return _logged(b, node.name)
    if _is_calendar(b, node):
        return calendar.part(b, node.name)
    if node.name.text == "online" and isinstance(node.base, syntax.Name) and cast_name(b, node.base.text):
        return _is_online(b, node)

    def take(base: Code) -> Code:
        if not isinstance(base.type, Kind):
            with b.at(node.name):
                return _cell(b, base, node) if isinstance(base.type, Table) else _event_field(b, base, node)
        if isinstance(found := member(b, base, node), Derived):
            b.mention(f"state.{found.label}")
            return use(b, node, b.symbols.function(found.function), expected, base)
        return read(b, base, found)

    return narrow(b, node, reach_into(b, node, take))


def _is_online(b: Builder, node: syntax.Field) -> Code:
    """One who has never joined has no fields yet, and is not online either."""
    assert isinstance(node.base, syntax.Name)
    is_online = b.start(False)
    with b.only_if(has_joined(b, node.base.text)):
        player = b.value(node.base)
        b.assign(is_online, read(b, player, member(b, player, node)))
    return is_online


def _is_calendar(b: Builder, node: syntax.Field) -> bool:
    """A pack may have a `real` of its own, which comes first wherever it has such a field."""
    if not isinstance(node.base, syntax.Name) or node.base.text != REAL:
        return False
    own, word = None, node.name.text
    with b.into([]), suppress(Mistake):
        own = _meaning(b, node.base, None, lambda _path: True)
    match own and types.present(own.type):
        case Kind(members=fields) | EventType(fields=fields) | Table(columns=fields) if word in fields:
            return False
    return own is None or word in calendar.PARTS


def member(b: Builder, base: Code, node: syntax.Field) -> Member | None:
    """The declaration of a record's field, or None for its id."""
    kind, word = base.type, node.name.text
    if not isinstance(kind, Kind):
        raise _no_fields(b, base, node)
    if found := b.declared.member(kind, word):
        b.refer(node.name, ".".join(found.keys))
        return found
    id_word = {"world": [], "players": ["name"]}.get(kind.name, ["id"])
    if word in id_word:
        return None
    raise unknown(f"{kind} field", word, [*kind.members, *id_word], b.place(node.name))


def read(b: Builder, record: Code, member: Member | None) -> Code:
    if member is None:
        return b.op(types.TEXT, "id", record)
    b.mention(f"state.{member.label}")
    if isinstance(member, Clock):
        if member.runs_itself and not member.fires:
            b.traits.flowing.add(member.label)
        for clock in types.leaders(member):
            b.traits.reads |= {clock.attribute, clock.announced}
            b.traits.cost += 5 * bool(clock.leader)
            b.traits.size += 1
            b.pay(limits.CODE_WORK)
        return b.op(types.WHOLE, "count", member, record)
    if isinstance(member, Meter):
        b.lean_on(b.symbols.function(member.bounds))
        b.traits.flowing.add(member.path)
        b.traits.reads |= member.reads
        b.traits.cost += 100
        return b.op(types.NUMBER, "level", member, record)
    assert isinstance(member, Stored)
    b.traits.reads.add(member.attribute)
    return b.read(b.symbols.type_of(member), record, member.attribute)


def _cell(b: Builder, row: Code, node: syntax.Field) -> Code:
    table = row.type
    assert isinstance(table, Table)
    word = b.declared.current(f"tables.{table.name}.columns", node.name.text)
    if word in table.columns and (word != "name" or b.knows(f"tables.{table.name}.columns.name")):
        b.mention(f"tables.{table.name}")
        b.refer(node.name, f"tables.{table.name}.columns.{word}")
        column = b.symbols.column(table, word)
        cell = b.op(column.type, "item", b.literal(column.cells, types.MapOf(table, column.type)), row)
        if isinstance(cell.type, ListOf):
            b.pay(20 * len(table.rows))
            return replace(
                cell, longest=max((len(items or ()) for items in column.cells.values()), default=0)
            )
        return cell
    if word == "name":
        return b.op(types.TEXT, "id", row)
    raise unknown(f"column of `{table.name}`", word, [*table.columns, "name"])


def _event_field(b: Builder, event: Code, node: syntax.Field) -> Code:
    if not isinstance(event.type, EventType):
        raise _no_fields(b, event, node)
    fields, word = event.type.fields, b.declared.current(f"events.{event.type}.fields", node.name.text)
    in_log = ["now"] * (b.scope.cast is not None)
    if word not in fields:
        if word in in_log:
            return b.op(types.MILLISECONDS, "time_of", event)
        raise unknown(f"field of `{event.type}`", word, [*fields, *in_log])
    b.refer(node.name, event.type.path_of(word))
    return b.op(b.symbols.event_field(event.type, word), "field", event, list(fields).index(word))


def _no_fields(b: Builder, base: Code, node: syntax.Field) -> Mistake:
    message = f"`{b.quote(node.base)}` is {base.type.phrase}, so `.{node.name.text}` cannot be read from it."
    notes = numbers.advice_on_none(base.type)
    if base.collection:
        group, word = base.collection, node.name.text
        is_a_field = word in (*(group.members if isinstance(group, Kind) else group.columns), "name", "id")
        way = f'["its name"].{word}' if is_a_field else f'["{word}"]'
        notes.append(f"To reach one of them, write `{group.name}{way}`.")
    return Mistake(message, b.place(node), *notes)


def _logged(b: Builder, word: syntax.Word) -> Code:
    if b.scope.cast is None:
        raise Mistake("Only a scenario can read `log`. A pack counts events with a tally.")
    b.traits.flowing.add("log")
    type = ListOf(event := event_called(b.declared, word.text, b.place(word)))
    b.refer(word, event.emitter)
    return b.op(type, "copy", b.op(type, "history", event.name))


def event_called(declared: Declarations, name: str, place: Place) -> EventType:
    if event := declared.events.get(declared.current("events", name)):
        return event
    raise unknown("event", name, declared.events, place)
