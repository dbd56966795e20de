"""The `bots` section: simulated players, which only the lab plays."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace

from daybreak.language import names, sending
from daybreak.language.checker import Checker
from daybreak.language.forecasts import forecast
from daybreak.model import syntax, types
from daybreak.model.ir import Code, Function, Scope
from daybreak.model.problems import Mistake
from daybreak.model.program import Bot, Outlook, Try
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.sections import actions, settings
from daybreak.packs.sections.actions import Lets
from daybreak.packs.sections.commands import ADMISSION
from daybreak.packs.sections.draft import Context, Draft

_STREAM = "its stream"  # a parameter that no pack can name


def build(d: Draft) -> dict[str, Bot]:
    bots = {}
    for name, entry in d.definitions("bots"):
        label = f"bots.{name.text}"
        tries = [
            made
            for word, part in d.well_named(entry.definitions("tries"))
            for made in d.build(f"{label}.{word.text}", word, _try, word, part)
        ]
        for bot in d.build(label, name, _bot, name, entry):
            bots[name.text] = replace(bot, tries=tries)
    return bots


def _bot(d: Context, label: str, name: Scalar, entry: Entries) -> Bot:
    written = entry.required("every", "how much real time passes from one look to the next")
    if not entry.mapping("tries").values:
        entry.required("tries", "what it sends, and when")
    at_most, limit = 1, entry.values.get("at_most")
    if limit and (at_most := settings.read_value(d, label, limit, types.WHOLE)) < 1:
        raise Mistake("`at_most` is 1 or more.", limit.place)
    checker, stream = _checker(d, label)
    advice = "`every` takes a real duration. For a time of day, give a try an `if`."
    length = sending.length(checker, checker.turn_to(written, "value"), advice)
    every = _finish(d, checker, stream, length)
    if every.traits.is_constant:
        settings.read_interval(d, label, written)
    return Bot(name.text, written.place, every, _outlook(d, every, written), at_most, [])


def _try(d: Context, label: str, name: Scalar, entry: Entries) -> Try:
    written = entry.required("send", "which command it sends")
    checker, stream = _checker(d, label)
    found = checker.new_list()
    with _applying(d, checker, entry, written) as (command, given):
        checker.mark("rule", name.place)
        arguments = [sending.argument(checker, *pair) for pair in given]
        found = checker.append(found, checker.op(types.INTERNAL, "tuple", *arguments))
    function = _finish(d, checker, stream, found)
    admission = d.symbols.function(f"commands.{command} {ADMISSION}")
    try:
        outlook = _outlook(d, _admitted(d, label, entry, written, admission), written)
    except Mistake:  # a thing is given by its id
        outlook = Outlook(frozenset(), is_known=False)
    return Try(label, name.place, function, command, outlook)


def _admitted(d: Context, label: str, entry: Entries, written: Scalar, admission: Function) -> Function:
    """It is never run. What it reads, and its forecast, say when the try may come out otherwise."""
    checker, _ = _checker(d, label)
    found = checker.new_list()
    with _applying(d, checker, entry, written) as (_, given):
        is_admitted = checker.start(True)  # nothing can be asked about a newcomer
        with checker.only_if(names.has_joined(checker, "player")):
            player = checker.value(syntax.Name(0, len(written.text), "player"))
            arguments = [checker.hold(checker.fit(*pair)) for pair in given]
            checker.assign(is_admitted, checker.call(admission, player, *arguments))
        found = checker.append(found, is_admitted)
    return checker.finish(found, ADMISSION)


@contextmanager
def _applying(
    d: Context, checker: Checker, entry: Entries, written: Scalar
) -> Iterator[tuple[str, list[tuple[syntax.Node, types.Type]]]]:
    """What is made inside is done wherever the try applies. Gives the command, and its arguments."""
    call = checker.turn_to(written, "send")
    command = sending.command_called(checker, call.procedure)
    checker.mention(f"commands.{command}", "sends")
    # Until its player has first joined, there is nothing else that a bot can do.
    can_speak = nullcontext() if command == "join" else checker.only_if(names.has_joined(checker, "player"))
    with can_speak, actions.repeated(checker, entry):
        lets, condition = Lets(d, checker, entry), entry.scalar("if")
        with checker.when(actions.condition(d, checker, condition, lets)) if condition else nullcontext():
            lets.bind_rest()
            checker.turn_to(written, "send")
            yield command, sending.with_types(checker, command, call, call.arguments)


def _checker(d: Context, label: str) -> tuple[Checker, Code]:
    """The player goes by name, since a bot may be what first joins."""
    checker = d.checker(label)
    stream = checker.parameter(_STREAM, types.TEXT)
    checker.scope = Scope()
    checker.parameter("player", types.CAST)
    return checker, stream


def _finish(d: Context, checker: Checker, stream: Code, result: Code) -> Function:
    checker.seed_chance(stream)
    return d.finish(checker, result)


def _outlook(d: Context, function: Function, written: Scalar) -> Outlook:
    reads, moves = frozenset(function.traits.reads), function.traits.flowing
    try:
        return Outlook(reads, forecast(d.symbols, function, written.place) if moves else None)
    except Mistake:
        return Outlook(reads, is_known=False)
