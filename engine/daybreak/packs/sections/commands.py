"""The `commands` and `guards` sections."""

from collections.abc import Iterator
from typing import NamedTuple

from daybreak.language import effects, operators
from daybreak.language.checker import Checker
from daybreak.language.conversions import constant
from daybreak.model import ir, types
from daybreak.model.ir import Code, Function, Scope
from daybreak.model.problems import Mistake, unknown
from daybreak.model.program import CONNECTING, ONLY_CHECKS, Column, Command, Guard, Requirement
from daybreak.model.types import ListOf, Slot, Stored, Table
from daybreak.packs.nodes import Entries, Scalar, listed
from daybreak.packs.sections import actions, settings
from daybreak.packs.sections.actions import Lets
from daybreak.packs.sections.draft import Context, Draft

ADMISSION = "admission"


def declare(d: Draft) -> None:
    """Commands and their tags are also tables, so that a rule can ask which command was sent."""
    commands, tags = (
        Table("commands", "command", columns=["by", "tags"]),
        Table("command_tags", "command_tag"),
    )
    d.declared.tables.update({commands.name: commands, tags.name: tags})
    by, tagged = [], []
    for name, entry in d.definitions("commands"):
        commands.add_row(name.text)
        by.append(entry.text("by", "player"))
        tagged.append([tag.text for tag in entry.scalars("tags")])
        for word in tagged[-1]:
            if word not in tags.rows:
                tags.add_row(word)
    d.define("tables.commands.by", d.tree.keys["commands"], _by_column, by)
    d.define("tables.commands.tags", d.tree.keys["commands"], _tags_column, tagged)


def _by_column(d: Context, _label: str, cells: list[str]) -> Column:
    return Column(types.TEXT, dict(zip(d.declared.tables["commands"].in_order, cells, strict=True)))


def _tags_column(d: Context, _label: str, cells: list[list[str]]) -> Column:
    commands, tags = d.declared.tables["commands"].in_order, d.declared.tables["command_tags"]
    rows = ([tags.rows[word] for word in words] for words in cells)
    return Column(ListOf(tags), dict(zip(commands, rows, strict=True)))


class _Body(NamedTuple):
    arguments: dict[str, Slot]
    requirements: list[Requirement]
    function: Function
    while_away: bool


class _Binding(NamedTuple):
    guard: Guard
    wanted: set[str] | None  # None for every command
    exempt: set[str]

    def binds(self, tags: set[str]) -> bool:
        return tags.isdisjoint(self.exempt) and (self.wanted is None or not tags.isdisjoint(self.wanted))


def build(d: Draft) -> dict[str, Command]:
    guards = [
        _Binding(guard, _words(entry, "with") if "with" in entry else None, _words(entry, "without"))
        for name, entry in d.definitions("guards")
        for guard in d.build(f"guards.{name.text}", name, _guard, name.text, entry)
    ]
    commands: dict[str, Command] = {}
    chats: dict[str, str] = {}  # the command for each line
    for name, entry in d.definitions("commands"):
        tags = _words(entry, "tags")
        binding = [found.guard for found in guards if name.text not in CONNECTING and found.binds(tags)]
        for body in d.build(f"commands.{name.text}", name, _command, name, entry):
            with d.attempt("commands", name):
                by, chat = entry.text("by", "player"), _chat_line(name.text, entry, chats)
                commands[name.text] = Command(
                    name.text,
                    body.arguments,
                    by,
                    chat,
                    binding,
                    body.requirements,
                    body.function,
                    body.while_away,
                )
            entries = [d.tree.mapping("guards").mapping(guard.code) for guard in binding]
            label = f"commands.{name.text}"
            d.define(label, name, _admission, name.text, entry, *entries, key=f"{label} {ADMISSION}")
    sections = d.tree.mapping("commands"), d.tree.values.get("guards")
    d.build("the tags", d.tree.keys["commands"], _warn_of_misspelt_tags, *sections)
    return commands


def _words(entry: Entries, key: str) -> set[str]:
    return {scalar.text for scalar in entry.scalars(key)}


def _guard(d: Context, label: str, name: str, entry: Entries) -> Guard:
    checker, tags = d.checker(label), d.declared.tables["command_tags"].rows
    for tag in entry.scalars("with") + entry.scalars("without"):
        with d.problems.attempt(tag.place, checker.owner):
            if tag.text not in tags:
                raise unknown("tag", tag.text, tags)
    checker.parameter("player", d.declared.player)
    checker.parameter("command", d.declared.tables["commands"])
    requirement = _require(d, checker, name, entry, Lets(d, checker, entry))
    return Guard(**vars(requirement), function=d.finish(checker))


def _require(d: Context, checker: Checker, name: str, entry: Entries, lets: Lets) -> Requirement:
    that = entry.required("that", "what has to be true")
    refusal = entry.required("else", "what the player is told when it is not")
    with checker.reaching() as reach:
        holds = actions.condition(d, checker, that, lets)
    checker.forbid_chance(that)
    lets.bind_for(refusal, "message")
    with checker.when(operators.negated(checker, holds)):
        checker.mark("refusal", that.place, name)
        checker.do("refuse", d.message(checker, refusal), name)
    checker.assume(holds.present_if_true)
    return Requirement(name, frozenset(reach.reads), frozenset(reach.rows))


def _command(d: Context, label: str, name: Scalar, entry: Entries) -> _Body:
    checker = d.checker(label)
    only_checks = checker.parameter(ONLY_CHECKS, types.SWITCH)
    checker.scope = Scope()  # no pack can name that one
    player = checker.parameter("player", d.declared.player)
    checker.trace("begin", checker.owner, player)
    arguments: dict[str, Slot] = {}
    for argument, declaration in d.well_named(entry.definitions("args")):
        if name.text in CONNECTING:
            raise Mistake(f"`{name.text}` is the engine's own, and takes no arguments.", argument.place)
        arguments[argument.text] = slot = settings.read_slot(d, checker.owner, declaration, "default")
        if any(isinstance(part, types.EventType) for part in types.parts(slot.type)):
            raise Mistake("A command cannot be given an event.", declaration.place)
        checker.parameter(argument.text, slot.type, argument.place, f"{checker.owner}.args.{argument.text}")
    if name.text == "join":
        checker.parameter("first_time", types.SWITCH)
    if name.text == "leave" and "requires" in entry:
        raise Mistake(
            "`leave` cannot be refused, since a connection can always drop.", entry.keys["requires"].place
        )
    lets, requirements = Lets(d, checker, entry), []
    for code, requirement in _requirements(entry):
        with d.problems.attempt(requirement.place, label):
            requirements.append(_require(d, checker, code, requirement, lets))
    with checker.into([]) as body:
        checker.mark("command", name.place)
        lets.bind_rest()
        _accept(d, checker, name, player)
        if "do" in entry:
            actions.effects(d, checker, entry.values["do"])
    with checker.only_if(only_checks):
        for id in _ids_given(body, arguments):
            checker.do("check_id", Code(id, id.type))
        checker.leave()
    checker.body += body
    checker.seed_chance()
    return _Body(arguments, requirements, d.finish(checker), _while_away(d, label, entry))


def _admission(d: Context, label: str, name: str, entry: Entries, *guards: Entries) -> Function:
    """Whether the guards and requirements would let a command through. It is made only for a bot."""
    checker = d.checker(label)
    player, row = checker.parameter("player", d.declared.player), d.declared.tables["commands"].rows[name]
    of_guards = Scope(variables={"player": player, "command": constant(checker, row, row.type)})
    for word, slot in d.symbols.arguments_of(name).items():
        checker.parameter(word, slot.type, None, f"{label}.args.{word}")
    if name == "join":
        checker.bind("first_time", constant(checker, False, types.SWITCH))
    own = checker.scope, entry, [requirement for _, requirement in _requirements(entry)]
    for scope, holder, requirements in [*((of_guards, guard, [guard]) for guard in guards), own]:
        checker.scope, lets = scope, Lets(d, checker, holder)
        for requirement in requirements:
            holds = actions.condition(d, checker, requirement.required("that", "what has to be true"), lets)
            with checker.when(operators.negated(checker, holds)):
                checker.leave(False)
            checker.assume(holds.present_if_true)
    return d.symbols.definitions.add(checker.finish(checker.start(True), ADMISSION))


def _while_away(d: Context, label: str, entry: Entries) -> bool:
    written = entry.values.get("while_away")
    if not (written and settings.read_value(d, label, written, types.SWITCH)):
        return False
    if entry.text("by") != "game":
        raise Mistake("Only the game can speak for a player who is away. Add `by: game`.", written.place)
    return True


def _ids_given(effects: list[ir.Statement], arguments: dict[str, Slot]) -> Iterator[ir.Variable]:
    """The arguments that are sure to become the id of a new thing, since a bad one is a refusal too."""
    for statement in effects:
        match statement:
            case ir.Assign(value=ir.Operation("create", [_, ir.Variable() as id, _])) if id.name in arguments:
                yield id


def _requirements(entry: Entries) -> list[tuple[str, Entries]]:
    """They are named, or a list, into which `inherited` may have spliced named ones."""
    found = []
    for number, item in enumerate(listed(entry.values.get("requires")), 1):
        if not isinstance(item, Entries):
            raise Mistake("A requirement has a `that:` and an `else:`.", item.place)
        named = [(name, value) for name, value in item.values.items() if isinstance(value, Entries)]
        found += named if len(named) == len(item.values) else [(f"requirement_{number}", item)]
    return found


def _accept(d: Context, checker: Checker, name: Scalar, player: Code) -> None:
    online, commanded = d.declared.player.members["online"], d.declared.events["commanded"]
    if not isinstance(online, Stored) or len(commanded.given) != 2:
        raise Mistake("`player.online` and the fields of `commanded` are the engine's own.", name.place)
    if name.text in CONNECTING:
        effects.write(checker, player, online, constant(checker, CONNECTING[name.text], types.SWITCH))
    row = d.declared.tables["commands"].rows[name.text]
    checker.call(d.symbols.function(commanded.emitter), player, checker.literal(row, row.type))


def _chat_line(name: str, entry: Entries, chats: dict[str, str]) -> str:
    written = entry.scalar("chat")
    if written is None:
        return ""
    words = " ".join(written.text.lower().split())
    if not words.startswith("/") or "{" in words:
        raise Mistake("`chat` gives the words before the arguments, as in `/door open`.", written.place)
    if (twin := chats.setdefault(words, name)) != name:
        raise Mistake(f"`{words}` is already how `{twin}` is typed.", written.place)
    return words


def _warn_of_misspelt_tags(d: Context, _label: str, commands: Entries, guards: Entries | None) -> None:
    guarded = {
        word
        for guard in (guards.values.values() if guards else ())
        for key in ("with", "without")
        for word in (_words(guard, key) if isinstance(guard, Entries) else ())
        if word in d.declared.tables["command_tags"].rows
    }
    known = sorted(guarded)
    for command in commands.values.values():
        for tag in command.scalars("tags") if isinstance(command, Entries) else ():
            if tag.text not in guarded and (meant := d.nearest(tag, known, 0.75)):
                d.problems.warn(f"No guard knows the tag `{tag.text}`. Did you mean `{meant}`?", tag.place)
