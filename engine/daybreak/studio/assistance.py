"""The language server's answers, for the text of one definition in the studio's editor."""

from functools import partial

from daybreak.editor.analysis import Analysis
from daybreak.editor.colours import colours
from daybreak.editor.completion import completions
from daybreak.editor.hover import hover
from daybreak.editor.occurrences import Occurrence, at, occurrences
from daybreak.lab.show.origins import Keys
from daybreak.model.source import Source
from daybreak.packs.highlighting import Span
from daybreak.packs.ruleset import Rules
from daybreak.studio.setup import Setup
from daybreak.studio.tweaks.tweak import Typed
from daybreak.studio.wording import plain


def words(setup: Setup, keys: Keys, text: str, offset: int) -> list[str]:
    return [one.word for one in completions(text, offset, partial(_analysis, setup, keys))]


def account(setup: Setup, keys: Keys, text: str, offset: int) -> list[str]:
    """The lines of a hover."""
    rules = _analysis(setup, keys, text).rules
    if not (rules and (one := at(_within(rules, keys, text), offset))):
        return []
    heading, lines = hover(one, rules)
    return [heading, *(plain(line).replace("`", "") for line in lines)]


def coloured(setup: Setup, keys: Keys, text: str) -> list[Span]:
    """It loads nothing, so a text that is not in force is coloured by its looks."""
    return colours(text, rules := setup.tweaked.rules, _within(rules, keys, text))


def _analysis(setup: Setup, keys: Keys, text: str) -> Analysis:
    rules, problems = setup.sketch(keys, text)
    return Analysis(problems, rules)


def _within(rules: Rules, keys: Keys, text: str) -> list[Occurrence]:
    def is_ours(source: Source) -> bool:
        return isinstance(source, Typed) and (source.keys, source.text) == (keys, text)

    return occurrences(rules, None, (), is_ours)
