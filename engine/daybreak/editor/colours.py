"""The colour of each word: by what it names, and where the checker has not got to it, by how it looks."""

from collections.abc import Iterable

from daybreak.editor.hover import sort_of
from daybreak.editor.occurrences import Occurrence
from daybreak.model.program import Declarations
from daybreak.packs.highlighting import Span, highlights

# As the language server protocol calls them.
_KINDS = {
    "function": ("formula", "curve", "procedure", "command"),
    "parameter": ("param",),
    "property": ("field", "clock", "meter", "tally", "column"),
    "enumMember": ("row",),
    "type": ("kind", "table"),
    "event": ("event",),
    "variable": ("variable", "player"),
}
_BY_SORT = {sort: kind for kind, sorts in _KINDS.items() for sort in sorts}
KINDS = ["keyword", "number", "string", "comment", *_KINDS]


def colours(text: str, declared: Declarations, occurrences: Iterable[Occurrence]) -> list[Span]:
    """In order, and none overlaps another. YAML's keys have the kind `key`."""
    named = {}
    for one in occurrences:
        if one.role == "use" and (kind := _BY_SORT.get(sort_of(one))):
            named[one.span[0]] = Span(*one.span, kind)
    spans, end = [], 0
    for span in sorted(({span.start: span for span in highlights(text, declared)} | named).values()):
        if span.start >= end:
            spans.append(span)
            end = span.end
    return spans
