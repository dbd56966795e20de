"""How far a player can follow a function, before it reads something that they may not see."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from daybreak.model import ir
from daybreak.model.ir import Function
from daybreak.model.program import ONLY_CHECKS, Command, Runnable
from daybreak.model.types import Derived, Member
from daybreak.model.visibility import Visibility

Owned = tuple[bool, ...]  # for each argument, whether it is the player or one of their things


class Sight(NamedTuple):
    reads: frozenset[str] = frozenset()  # attributes, as far as that
    flows: bool = False
    is_whole: bool = True
    refusals: frozenset[str] = frozenset()  # the codes of those that can only come before that


class Sights:
    """A later refusal would tell that a hidden requirement was met, so what follows a secret is one."""

    def __init__(self, program: Runnable) -> None:
        visibility = Visibility(program)
        self._functions, self.hidden_owners = program.functions, visibility.hidden_owners
        self._seen_by = {member: visibility.seen_by(member) for member in program.members}
        self._causes = {member: frozenset(program.reads_of(member)) for member in program.members}
        self._flowing = set(filter(program.flows, program.members))
        self._by_attribute = {member.attribute: member for member in program.members}
        self._stated = {
            m.function: m for m in program.members if isinstance(m, Derived) and m.states_audience
        }
        self._known: dict[tuple[Function, Owned | None, type], Sight] = {}

    @staticmethod
    def of(program: Runnable) -> Sights:
        """The worlds of one program share them."""
        return _sights.get(program) or _sights.setdefault(program, Sights(program))

    def of_function(self, function: Function, owned: Owned) -> Sight:
        if (key := (function, owned, Function)) not in self._known:
            self._known[key] = _joined(self._steps(function, owned))
        return self._known[key]

    def of_command(self, command: Command, owned: Owned | None) -> Sight:
        """Up to its effects. With no arguments given, that is its guards."""
        if (key := (command.function, owned, Command)) not in self._known:
            parts = [Sight(frozenset(["players__admin"]), refusals=frozenset(["admin_only"]))]
            parts += [self.of_function(guard.function, (True, False)) for guard in command.guards]
            if owned is not None:
                parts.append(Sight(refusals=frozenset(["not_owner"])))
                parts.append(self.of_function(command.function, (False, True, *owned)))
            sight, codes = (
                _joined(iter(parts)),
                Counter(one.code for one in (*command.guards, *command.requirements)),
            )
            ambiguous = {code for code, count in codes.items() if count > 1}
            self._known[key] = sight._replace(refusals=sight.refusals - ambiguous)
        return self._known[key]

    def _steps(self, function: Function, owned: Owned) -> Iterator[Sight]:
        yield Sight(is_whole=function.owner not in self.hidden_owners)
        statements = list(ir.statements(function.body))
        writes = Counter(s.variable for s in statements if isinstance(s, ir.Assign | ir.Call | ir.Loop))
        own = {name for name, is_own in zip(function.parameters, owned, strict=False) if is_own}

        def is_own(node: ir.Expression) -> bool:
            return isinstance(node, ir.Variable) and node.name in own

        for statement in statements:
            for node in ir.nodes(statement):
                match node:
                    case ir.Variable(name) if name == ONLY_CHECKS:
                        return
                    case ir.Read(record, attribute) if attribute in self._by_attribute:
                        yield self._of_member(self._by_attribute[attribute], is_own(record))
                    case ir.Read(_, attribute):
                        yield Sight(frozenset([attribute]), flows=attribute == "now")
                    case ir.Operation("count" | "level", [ir.Constant(member), record]):
                        yield self._of_member(member, is_own(record))
                    case ir.Operation("records", [ir.Constant(kind)]):
                        yield Sight(frozenset([kind.exists]))
                    case ir.Operation("refuse", [_, ir.Constant(code)]):
                        yield Sight(refusals=frozenset([code]))
                    case ir.Call(_, name, arguments):
                        callee = self._functions[name]
                        if (
                            callee.owner in self._stated
                        ):  # the pack's word that it tells no more than it should
                            yield self._of_member(self._stated[callee.owner], any(map(is_own, arguments)))
                        else:
                            yield self.of_function(callee, tuple(map(is_own, arguments)))
                    case ir.Assign(variable, value) if is_own(value) and writes[variable] == 1:
                        own.add(variable)

    def _of_member(self, member: Member, is_own: bool) -> Sight:
        is_seen = self._seen_by[member] == "all" or (is_own and self._seen_by[member] == "owner")
        return Sight(self._causes[member], member in self._flowing, is_seen)


def _joined(steps: Iterator[Sight]) -> Sight:
    """As far as the first that is not whole."""
    reads, refusals, flows, is_whole = set[str](), set[str](), False, True
    for step in steps:
        reads, refusals, flows = reads | step.reads, refusals | step.refusals, flows or step.flows
        if not (is_whole := step.is_whole):
            break
    return Sight(frozenset(reads), flows, is_whole, frozenset(refusals))


_sights: WeakKeyDictionary[Runnable, Sights] = WeakKeyDictionary()
