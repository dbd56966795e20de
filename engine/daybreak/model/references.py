"""What a word in a pack or a scenario stands for, as the checker has found it."""

from typing import NamedTuple

from daybreak.model.source import Place, Snippet
from daybreak.model.types import Type


class Reference(NamedTuple):
    snippet: Snippet
    start: int
    end: int
    target: str | Place  # the path of a definition, or where a variable gets its name
    type: Type | None = None  # of a variable

    @property
    def place(self) -> Place:
        return self.snippet.locate(self.start, self.end)


References = dict[tuple[Snippet, int], Reference]  # a text may be checked more than once
