"""What a word means: a variable, a row, a param, a formula, or a field of something."""

from dataclasses import replace
from typing import Any

from daybreak.language import literals, numbers, syntax, types
from daybreak.language.builder import Builder
from daybreak.language.conversions import constant
from daybreak.language.parser import parse
from daybreak.language.problems import AlreadyReported, Mistake, nearest, unknown
from daybreak.language.program import VARIES, Code
from daybreak.language.source import Snippet
from daybreak.language.types import Clock, Derived, EventType, Kind, ListOf, Member, Stored, Table, Type
from daybreak.language.vocabulary import RESERVED

_KEYWORDS = {"true": True, "false": False, "none": None}
_PYTHON_NAMES = {"eval", "exec", "open", "print", "getattr", "globals", "os", "sys", "self"}


def name(b: Builder, node: syntax.Name, expected: Type | None) -> Code:
    word = node.text
    if word == "inherited":
        return _inherited(b, node, expected)
    rows = [table.rows[word] for table in _expected_tables(expected) if word in table.rows]
    code = _variable(b, word)
    if rows and not (code and expected and types.join(code.type, expected)):
        return constant(b, rows[0], rows[0].type)
    return narrow(b, node, code or _global(b, word) or _last_resort(b, word, expected))


def is_bare(b: Builder, node: syntax.Node) -> bool:
    """Whether this can only be read with the help of the type that is expected."""
    if isinstance(node, syntax.List):
        return all(is_bare(b, item) for item in node.items)
    if not isinstance(node, syntax.Name):
        return False
    is_local = node.text in b.scope.variables or node.text in (b.scope.cast or ())
    return not (is_local or node.text in RESERVED or b.vocabulary.has_value(node.text))


def pair(b: Builder, left: syntax.Node, right: syntax.Node) -> tuple[Code, Code]:
    """Two sides that have to be alike, so that each can explain a bare word in the other."""
    if is_bare(b, left):
        second = b.value(right)
        return b.value(left, second.type), second
    first = b.value(left)
    return first, b.value(right, first.type)


def narrow(b: Builder, node: syntax.Node, code: Code) -> Code:
    """Drop `or none` from something that a condition has shown to be there."""
    if not isinstance(code.type, types.Maybe) or b.quote(node) not in b.scope.present:
        return code
    if b.may_be_missing is node:
        return code
    held = b.hold(code)
    # An effect may have emptied it since the condition was read.
    b.emit("if {} is None: fail({})", held, f"`{b.quote(node)}` has become none.")
    return Code(held.py, code.type.inner)


def no_such(what: str, word: str, valid: list[str]) -> Mistake:
    if word in _PYTHON_NAMES:
        return Mistake(f"There is no {what} called `{word}`. Rules are not Python and cannot reach it.")
    return unknown(what, word, valid)


def _expected_tables(expected: Type | None) -> list[Table]:
    return [option for option in types.options(expected or types.NONE) if isinstance(option, Table)]


def _variable(b: Builder, word: str) -> Code | None:
    if word in b.scope.variables:
        if code := b.scope.variables[word]:
            return code
        raise AlreadyReported
    if word in (b.scope.cast or ()):
        player = b.start("{}.get({})", b.everyone(b.vocabulary.player), word)
        b.emit("if {} is None: fail({})", player, f"{word} has not joined yet.")
        return Code(player, b.vocabulary.player)
    return None


def _global(b: Builder, word: str) -> Code | None:
    vocabulary = b.vocabulary
    if word in vocabulary.params:
        b.mention(f"params.{word}")
        param = vocabulary.params[word].get()
        return constant(b, param.value, param.type)
    if word in vocabulary.formulas:
        return _formula(b, word)
    if kind := vocabulary.kinds.get(word):
        b.mention(f"state.{kind.section}")
        return Code(b.py("list({}.values())", b.everyone(kind)), ListOf(kind), collection=kind)
    if table := vocabulary.tables.get(word):
        b.mention(f"tables.{word}")
        return replace(constant(b, list(table.rows.values()), ListOf(table)), collection=table)
    if word == "world":
        b.traits.reads.add(vocabulary.world.exists)
        return b.code(vocabulary.world, "world")
    if word == "now":
        b.traits.flowing = "now"
        return b.code(types.MILLISECONDS, "world.now")
    if word.lower() in _KEYWORDS:
        return b.none() if word.lower() == "none" else constant(b, _KEYWORDS[word.lower()], types.SWITCH)
    return None


def _formula(b: Builder, word: str) -> Code:
    b.mention(f"formulas.{word}")
    formula = b.vocabulary.formulas[word].get()
    if formula.parameters:
        raise Mistake(f"`{word}` needs its arguments: `{word}({', '.join(formula.parameters)})`.")
    result = formula.result
    if result.constant is not VARIES:
        if b.is_traced:  # for the sake of its parts
            b.emit("{}", b.call(formula))
        return constant(b, result.constant, result.type)
    return replace(result, py=b.call(formula).py, collection=None)


def _last_resort(b: Builder, word: str, expected: Type | None) -> Code:
    if word.lower() in literals.SWITCH_WORDS and expected is types.SWITCH:
        return constant(b, literals.SWITCH_WORDS[word.lower()], types.SWITCH)
    others = [*b.scope.variables, *(b.scope.cast or ()), *b.vocabulary.value_names(), "world", "now"]
    if wanted := _expected_tables(expected):
        mistake = unknown(" or ".join(map(str, wanted)), word, [r for table in wanted for r in table.rows])
        raise unknown("name", word, others) if _resembles(word, others, wanted) else mistake
    tables = [table for table in b.vocabulary.tables.values() if word in table.rows]
    if len(tables) == 1 and expected is not types.TEXT:
        return constant(b, tables[0].rows[word], tables[0])
    holders = [kind for kind in b.vocabulary.holders if word in kind.members]
    if holders:
        raise Mistake(f"`{word}` is a field. Say whose: `{holders[0].each}.{word}`.")
    if len(tables) > 1 and expected is None:
        ways = " or ".join(f'`{table.name}["{word}"]`' for table in tables)
        raise Mistake(f"`{word}` is a row of more than one table. Write {ways}.")
    mistake = no_such("name", word, others)
    if expected is types.TEXT:
        mistake.notes = (f'If it is meant as text, put it in quotes: "{word}".',)
    raise mistake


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
        b.scope = replace(b.scope, snippet=old)
        return b.value(parse(old, "message" if is_message else "value"), expected)


def field(b: Builder, node: syntax.Field, _expected: Type | None) -> Code:
    if isinstance(node.base, syntax.Name) and node.base.text == "log":
        return _logged(b, node.name)
    base = b.value(node.base)
    if isinstance(base.type, Kind):
        return narrow(b, node, read(b, base, member(b, base, node)))
    with b.at(node.name):
        code = _cell(b, base, node) if isinstance(base.type, Table) else _event_field(b, base, node)
    return narrow(b, node, code)


def member(b: Builder, base: Code, node: syntax.Field) -> Member | None:
    """The declaration of a record's field, or None for its id."""
    kind, word = base.type, node.name.text
    if not isinstance(kind, Kind):
        raise _no_fields(b, base, node)
    if word in kind.members:
        return kind.members[word]
    id_word = {"world": [], "players": ["name"]}.get(kind.name, ["id"])
    if word in id_word:
        return None
    raise unknown(f"{kind} field", word, [*kind.members, *id_word], b.place(node.name))


def read(b: Builder, record: Code, member: Member | None) -> Code:
    if member is None:
        return b.code(types.TEXT, "{}.id", record)
    b.mention(f"state.{member.label}")
    if isinstance(member, Derived):
        return b.call(member.function.get(), record)
    if isinstance(member, Clock):
        if member.runs_itself and not member.fires:
            b.traits.flowing = member.label
        return Code(_clock_count(b, record, member), types.WHOLE)
    assert isinstance(member, Stored)
    b.traits.reads.add(member.attribute)
    return b.code(member.slot.get().type, "{}.{}", record, member.attribute)


def _clock_count(b: Builder, record: Any, clock: Clock | None) -> Any:
    if clock is None:
        return b.py("world.now")
    b.traits.reads |= {clock.attribute, clock.announced}
    return b.py("reading({}.{}, {})", record, clock.attribute, _clock_count(b, b.py("world"), clock.leader))


def _cell(b: Builder, row: Code, node: syntax.Field) -> Code:
    table, word = row.type, node.name.text
    assert isinstance(table, Table)
    if word in table.columns:
        b.mention(f"tables.{table.name}")
        cell = b.code(table.columns[word].get(), "{}.{}", row, table.attribute(word))
        if isinstance(cell.type, ListOf):
            lists = (getattr(one, table.attribute(word)) or () for one in table.rows.values())
            return replace(cell, longest=max(map(len, lists), default=0))
        return cell
    if word == "name":
        return b.code(types.TEXT, "{}.id", row)
    raise unknown(f"column of `{table.name}`", word, [*table.columns, "name"])


def _event_field(b: Builder, event: Code, node: syntax.Field) -> Code:
    if not isinstance(event.type, EventType):
        raise _no_fields(b, event, node)
    fields, word = event.type.fields, node.name.text
    if word not in fields:
        raise unknown(f"field of `{event.type}`", word, fields)
    return b.code(fields[word].get(), "{}._values[{}]", event, list(fields).index(word))


def _no_fields(b: Builder, base: Code, node: syntax.Field) -> Mistake:
    message = f"`{b.quote(node.base)}` is {base.type.phrase}, so `.{node.name.text}` cannot be read from it."
    notes = numbers.advice_on_none(base.type)
    if base.collection:
        notes.append(f'To reach one of them, write `{base.collection.name}["its name"].{node.name.text}`.')
    return Mistake(message, b.place(node), *notes)


def _logged(b: Builder, word: syntax.Word) -> Code:
    if b.scope.cast is None:
        raise Mistake("Only a scenario can read `log`. A pack counts events with a tally.")
    if word.text not in b.vocabulary.events:
        raise unknown("event", word.text, b.vocabulary.events, b.place(word))
    b.traits.flowing = "log"
    return b.code(ListOf(b.vocabulary.events[word.text]), "list(history[{}])", word.text)
