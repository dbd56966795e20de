"""Who may see each field and each line of the view.

What is worked out from a hidden field would give it away. So it is hidden too, unless it has a `seen_by` of
its own, which is the pack's word that it tells no more than it should.
"""

from daybreak.model.ir import Function
from daybreak.model.program import Runnable
from daybreak.model.types import Clock, Derived, Member


class Visibility:
    def __init__(self, program: Runnable) -> None:
        self._program, self._members = program, program.members
        self._cleared = {
            member.function
            for member in self._members
            if isinstance(member, Derived) and member.seen_by == "all" and member.states_audience
        }

        self.hidden_owners = self._hidden_owners()

    def _hidden_owners(self) -> set[str]:
        """The definitions that read a hidden param or table, or a formula or a field that does."""
        found, waiting = (
            set[str](),
            [path for path in self._program.secrets if path.startswith(("params", "tables"))],
        )
        while waiting:
            readers = {by for verb, by in self._program.mentions.get(waiting.pop(), ()) if verb == "reads"}
            waiting += [
                by
                for by in readers - found - self._cleared
                if by.startswith(("formulas.", "curves.", "state."))
            ]
            found |= readers
        return found

    def seen_by(self, member: Member) -> str:
        """all, owner or game. The world has no owner."""
        seen_by = member.seen_by
        if isinstance(member, Derived) and not member.states_audience:
            function = self._program.functions[member.function]
            if function.owner in self.hidden_owners:
                seen_by = "game"
            elif secrets := self._secrets_in(function):
                are_its_own = all(s.holder is member.holder and s.seen_by == "owner" for s in secrets)
                is_private = are_its_own and not self._program.reaches_others(function, member.holder)
                seen_by = "owner" if is_private else "game"
        return "game" if seen_by == "owner" and member.holder.name == "world" else seen_by

    def is_public(self, line: Function) -> bool:
        return line.owner not in self.hidden_owners and not self._secrets_in(line)

    def _secrets_in(self, function: Function) -> list[Member]:
        """The hidden fields that it reads, other than by way of a field that is stated to be for all."""
        traits, secrets = function.traits, []
        owners = {function.owner, *(self._program.functions[name].owner for name in traits.calls)}
        cleared = owners & self._cleared
        for member in self._members:
            # A meter reads the pace of the clock that it follows, but not its count.
            attribute = member.announced if isinstance(member, Clock) else member.attribute
            is_read = member.function in owners if isinstance(member, Derived) else attribute in traits.reads
            if is_read and member.seen_by != "all":
                readers = owners & {by for _, by in self._program.mentions.get(f"state.{member.label}", ())}
                if not (readers and readers <= cleared):
                    secrets.append(member)
        return secrets
