"""The `commands` and `guards` sections."""

from typing import NamedTuple

from daybreak.language import effects, operators
from daybreak.language.compiler import Compiler
from daybreak.language.conversions import constant
from daybreak.language.program import Code, Function
from daybreak.model import types
from daybreak.model.problems import Mistake, unknown
from daybreak.model.types import ListOf, Slot, Stored, Table
from daybreak.packs.nodes import Entries, Scalar, listed
from daybreak.packs.ruleset import Command
from daybreak.packs.sections import actions, settings
from daybreak.packs.sections.actions import Lets
from daybreak.packs.sections.draft import Draft

CONNECTING = {"join": True, "leave": False}  # the engine's own commands, and what each makes of `online`


def declare(d: Draft) -> None:
    """Commands and their tags are also tables, so that a rule can ask which command was sent."""
    commands, tags = Table("commands", "command"), Table("command_tags", "command_tag")
    d.vocabulary.tables |= {commands.name: commands, tags.name: tags}
    for name, entry in d.definitions("commands"):
        commands.add_row(name.text)
        words = [tag.text for tag in entry.scalars("tags")]
        for word in words:
            if word not in tags.rows:
                tags.add_row(word)
        setattr(commands.rows[name.text], Table.attribute("tags"), [tags.rows[word] for word in words])
        setattr(commands.rows[name.text], Table.attribute("by"), entry.text("by", "player"))
    commands.columns["by"] = d.lazy("by", d.tree.keys["commands"], lambda *_: types.TEXT)
    commands.columns["tags"] = d.lazy("tags", d.tree.keys["commands"], lambda *_: ListOf(tags))


class _Guard(NamedTuple):
    function: Function
    wanted: set[str] | None  # None for every command
    exempt: set[str]

    def binds(self, tags: set[str]) -> bool:
        return tags.isdisjoint(self.exempt) and (self.wanted is None or not tags.isdisjoint(self.wanted))


def build(d: Draft) -> None:
    guards = []
    for name, entry in d.definitions("guards"):
        with d.compiling("guards", name) as compiler:
            wanted = _words(entry, "with") if "with" in entry else None
            guards.append(_Guard(_guard(d, compiler, name.text, entry), wanted, _words(entry, "without")))
    for name, entry in d.definitions("commands"):
        with d.compiling("commands", name) as compiler:
            tags = _words(entry, "tags")
            binding = [
                guard.function for guard in guards if name.text not in CONNECTING and guard.binds(tags)
            ]
            d.rules.commands[name.text] = _command(d, compiler, name, entry, binding)
    _warn_of_misspelt_tags(d)


def _words(entry: Entries, key: str) -> set[str]:
    return {scalar.text for scalar in entry.scalars(key)}


def _guard(d: Draft, compiler: Compiler, name: str, entry: Entries) -> Function:
    tags = d.vocabulary.tables["command_tags"].rows
    for tag in entry.scalars("with") + entry.scalars("without"):
        with d.problems.attempt(tag.place, compiler.owner):
            if tag.text not in tags:
                raise unknown("tag", tag.text, tags)
    compiler.parameter("player", d.vocabulary.player)
    compiler.parameter("command", d.vocabulary.tables["commands"])
    _require(d, compiler, name, entry, Lets(d, compiler, entry))
    return d.finish(compiler)


def _require(d: Draft, compiler: Compiler, name: str, entry: Entries, lets: Lets) -> None:
    that = entry.required("that", "what has to be true")
    refusal = entry.required("else", "what the player is told when it is not")
    holds = actions.condition(d, compiler, that, lets)
    compiler.forbid_chance(that)
    lets.bind_for(refusal, "message")
    with compiler.when(operators.negated(compiler, holds)):
        compiler.mark("refusal", that.place, name)
        compiler.emit("refuse({}, {})", d.message(compiler, refusal), name)
    compiler.assume(holds.present_if_true)


def _command(d: Draft, compiler: Compiler, name: Scalar, entry: Entries, guards: list[Function]) -> Command:
    player = compiler.parameter("player", d.vocabulary.player)
    compiler.trace("begin", compiler.owner, player)
    arguments: dict[str, Slot] = {}
    for argument, declaration in d.well_named(entry.definitions("args")):
        if name.text in CONNECTING:
            raise Mistake(f"`{name.text}` is the engine's own, and takes no arguments.", argument.place)
        arguments[argument.text] = slot = settings.read_slot(d, compiler.owner, declaration, "default")
        if any(isinstance(part, types.EventType) for part in types.parts(slot.type)):
            raise Mistake("A command cannot be given an event.", declaration.place)
        compiler.parameter(argument.text, slot.type, argument.place, f"{compiler.owner}.args.{argument.text}")
    if name.text == "join":
        compiler.parameter("first_time", types.SWITCH)
    if name.text == "leave" and "requires" in entry:
        raise Mistake(
            "`leave` cannot be refused, since a connection can always drop.", entry.keys["requires"].place
        )
    lets = Lets(d, compiler, entry)
    for label, requirement in _requirements(entry):
        with d.problems.attempt(requirement.place, compiler.owner):
            _require(d, compiler, label, requirement, lets)
    compiler.mark("command", name.place)
    lets.bind_rest()
    _accept(d, compiler, name.text, player)
    if "do" in entry:
        actions.effects(d, compiler, entry.values["do"])
    compiler.seed_chance()
    chat = _chat_line(d, entry)
    return Command(name.text, arguments, entry.text("by", "player"), chat, guards, d.finish(compiler))


def _requirements(entry: Entries) -> list[tuple[str, Entries]]:
    """They are named, or a list, into which `inherited` may have spliced named ones."""
    found = []
    for number, item in enumerate(listed(entry.values.get("requires")), 1):
        if not isinstance(item, Entries):
            raise Mistake("A requirement has a `that:` and an `else:`.", item.place)
        named = [(name, value) for name, value in item.values.items() if isinstance(value, Entries)]
        found += named if len(named) == len(item.values) else [(f"requirement_{number}", item)]
    return found


def _accept(d: Draft, compiler: Compiler, name: str, player: Code) -> None:
    online, commanded = d.vocabulary.player.members["online"], d.vocabulary.events["commanded"]
    if not isinstance(online, Stored) or len(commanded.given) != 2:
        raise Mistake("`player.online` and the fields of `commanded` are the engine's own.", d.tree.place)
    if name in CONNECTING:
        effects.write(compiler, player, online, constant(compiler, CONNECTING[name], types.SWITCH))
    row = compiler.embed(d.vocabulary.tables["commands"].rows[name])
    compiler.emit("{}", compiler.call(commanded.emitter.get(), player, row))


def _chat_line(d: Draft, entry: Entries) -> str:
    written = entry.scalar("chat")
    if written is None:
        return ""
    words = " ".join(written.text.lower().split())
    if not words.startswith("/") or "{" in words:
        raise Mistake("`chat` gives the words before the arguments, as in `/door open`.", written.place)
    if twin := next((command for command in d.rules.commands.values() if command.chat == words), None):
        raise Mistake(f"`{words}` is already how `{twin.name}` is typed.", written.place)
    return words


def _warn_of_misspelt_tags(d: Draft) -> None:
    guarded = {
        word
        for _, guard in d.definitions("guards")
        for key in ("with", "without")
        for word in _words(guard, key)
        if word in d.vocabulary.tables["command_tags"].rows
    }
    known = sorted(guarded)
    for _, command in d.definitions("commands"):
        for tag in command.scalars("tags"):
            if tag.text not in guarded and (meant := d.nearest(tag, known, 0.75)):
                d.problems.warn(f"No guard knows the tag `{tag.text}`. Did you mean `{meant}`?", tag.place)
